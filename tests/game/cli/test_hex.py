import pytest

SGF = "(;FF[4]GM[11]SZ[3]\n;B[b1];W[a1]\n;B[b2];W[c1]\n;B[b3])\n"


def talk(frontier, *lines, options=()):
    ran = frontier("hex", "gtp", "--playouts", 100, *options, stdin="\n".join(lines))
    assert (ran.status, ran.err) == (0, "")
    return ran.out.removesuffix("\n\n").split("\n\n")


def test_show_reads_files_as_people_save_them(frontier, as_saved):
    stones = {"black": ["b1", "b2", "b3"], "white": ["a1", "c1"]}
    shown = frontier("hex", "show", "-", "--json", stdin=as_saved(SGF)).json
    assert shown.pop("result") == {"winner": "black", "by": "connection"}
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


@pytest.mark.parametrize(
    ("rest", "result"),
    [
        (";B[b1]", None),
        ("RE[Void];B[b1]", None),
        ("RE[W+T];B[b1]", ("white", "time")),
        ("RE[B+Forfeit]", ("black", "forfeit")),
        (";B[b1];W[forfeit]", ("black", "forfeit")),
        ("RE[B+];B[b1];W[resign]", ("black", "resign")),
        ("RE[B+R]AB[a1:a3]", ("black", "connection")),
    ],
)
def test_show_gives_the_result(frontier, rest, result):
    shown = frontier("hex", "show", "-", "--json", stdin=f"(;GM[11]SZ[3]{rest})").json["result"]
    assert (shown and (shown["winner"], shown["by"])) == result


def test_convert_decodes_each_game_by_its_own_charset(frontier, tmp_path):
    games = {"Shift_JIS": "可能", "windows-1251": "Иван", "GB2312": "谢谢", "UTF-8": "Zoë"}
    game = "(;CA[{}]GM[11]SZ[5]\n;B[c3]C[{}]\n(;W[b4]XY[1][\\]])\n(;W[a1]))\n"
    data = b"".join(game.format(name, words).encode(name) for name, words in games.items())
    assert frontier("hex", "convert", "-", "-o", tmp_path / "a.sgf", stdin=data).status == 0
    expected = "".join(game.format("UTF-8", words) for words in games.values())
    assert (tmp_path / "a.sgf").read_bytes().decode() == expected


def test_convert_respells_little_golem(frontier):
    text = frontier("hex", "convert", "-", stdin="(;SZ[13];W[am];B[swap]C[x];W[gg])").out
    assert text == "(;CA[UTF-8]SZ[13]GM[11]\n;B[a13]\n;W[swap-pieces]C[x]\n;B[g7])\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"(;GM[11];B[a1])\n(;GM[11];B[a", "game 2, line 2: the record is cut off"),
        (b"(;GM[11];B[a1]);W[a2])", "go on after"),
        (b"(;GM[11]CA[Klingon]C[\xff])", "Klingon"),
        (b"(;GM[11])" + b"(;)" * 10_000, "10,000 games"),
    ],
    ids=range(4),
)
def test_convert_refuses_what_it_would_lose(frontier, data, cause):
    frontier("hex", "convert", "-", stdin=data).refused(cause)


def test_swaps_gives_each_first_move_its_advice(frontier):
    cells = frontier("hex", "swaps", "--size", 4, "--json").json["cells"]
    swapped = {name for name, cell in cells.items() if cell["advice"] == "swap"}
    assert swapped == {"a4", "b3", "c2", "d1"} and len(cells) == 16
    assert cells["a1"] == {"advice": "keep", "chance": 0, "proved": True}
    assert "   3 . S . .\n" in frontier("hex", "swaps", "--size", 4).out
    frontier("hex", "swaps", "--size", 20).refused("3 to 19")
