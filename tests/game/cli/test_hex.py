import pytest

SGF = "(;FF[4]GM[11]SZ[3]\n;B[b1];W[a1]\n;B[b2];W[c1]\n;B[b3])\n"


def talk(frontier, *lines, options=()):
    ran = frontier("hex", "gtp", "--playouts", 100, *options, stdin="\n".join(lines))
    assert (ran.status, ran.err) == (0, "")
    return ran.out.removesuffix("\n\n").split("\n\n")


def test_show_reads_files_as_people_save_them(frontier, as_saved):
    stones = {"black": ["b1", "b2", "b3"], "white": ["a1", "c1"]}
    shown = frontier("hex", "show", "-", "--json", stdin=as_saved(SGF)).json
    assert shown == {"size": 3, **stones, "to_move": "white", "winner": "black"}


@pytest.mark.parametrize("engine", ["flat", "mcts"])
def test_advise(frontier, engine):
    options = "--engine", engine, "--playouts", 2000, "--json"
    advice = frontier("hex", "advise", "https://hexworld.org/board/#3,b1a1b2b3", *options).json
    assert advice["moves"][0]["cell"] == "a3"
    assert advice["proven"] == ("win" if engine == "mcts" else None)
    finished = frontier("hex", "advise", "-", *options, stdin=SGF).json
    assert (finished["moves"], finished["proven"]) == ([], "loss")


def test_a_bad_game_is_refused(frontier):
    frontier("hex", "show", "-", stdin=SGF.replace("c1", "b1")).refused("standard input", "move 4")
    frontier("hex", "advise", "https://hexworld.org/board/#3,d1").refused("the link", "move 1")


def test_gtp_plays_on_in_a_lost_position_and_after_a_resize(frontier):
    lines = (
        "boardsize 3",
        "play b b2",
        "1 genmove w",
        "boardsize 4 4",
        "genmove BLACK",
        "quit",
        "name",
    )
    *_, lost, _, fresh, bye = talk(frontier, *lines)
    assert lost in [f"=1 {c}{r}" for c in "abc" for r in "123" if c + r != "b2"]
    assert (fresh in ["= a4", "= b3", "= c2", "= d1"], bye) == (True, "= ")


def test_gtp_answers_bad_commands_and_goes_on(frontier):
    bad = (
        "dance",
        "undo",
        "play b",
        "play red a1",
        "play b z9",
        "boardsize 5 6",
        "boardsize 99",
        "7",
    )
    replies = talk(
        frontier, *bad, "", "# note", "play w a1", "play w a1", "undo", "play b a1", "showboard"
    )
    assert [reply[0] for reply in replies] == list("????????=?===")
    assert " 1 X ." in replies[-1]


def test_gtp_swaps_only_when_asked(frontier):
    lines = "boardsize 5", "play b c3", "genmove w"
    assert talk(frontier, *lines, options=["--swap"])[-1] == "= swap-pieces"
    assert "swap" not in talk(frontier, *lines)[-1]
