import pytest

from solvers.spider import formats

BENT = "2 1 2\n0 0 0\n1 0 0\n010000 000110\n010000 000101\n"
STILL = "1 1 1\n0 0 0\n0 0 0\n000000\n"
SHUT = "1 1 2\n0 0 0\n0 0 1\n000000 000000\n"


@pytest.fixture(autouse=True, params=["plain", "compiled"])
def in_a_folder(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if request.param == "compiled":
        monkeypatch.setattr(formats, "PLAIN_BYTES", 0)


def solve(frontier, text):
    return frontier("spider", "solve", "-", "-o", "-", stdin=text)


def test_the_default_files_and_the_three_kinds_of_answer(frontier, tmp_path):
    (tmp_path / "input.txt").write_text(f"3\n{SHUT}{STILL}{BENT}")
    assert frontier("spider", "solve").status == 1
    assert (tmp_path / "output.txt").read_bytes() == b"NO PATH\n\nE U W\n"
    assert frontier("spider", "check", "input.txt", "output.txt").status == 0
    frontier("spider", "solve", "-o", "input.txt").refused("overwrite")


def test_files_as_people_save_them(frontier, as_saved):
    for text in (f"2\n{BENT}{BENT}", BENT.replace(" ", "\t") * 2):
        assert solve(frontier, as_saved(text)) == (0, "E U W\nE U W\n", "")


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_wrong_count_is_a_warning(frontier, count):
    ran = solve(frontier, f"{count}\n{BENT}{BENT}")
    assert (ran.status, ran.out.count("\n")) == (0, 2)
    assert "warning" in ran.err


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (BENT.replace("000101", "000201"), ["line 10", '"000201"', "six binary"]),
        (BENT.replace("000101", "0001011"), ["line 10", "six binary"]),
        (BENT.replace(" 000110", ""), ["line 9", "too short"]),
        (BENT.replace("000110", "000110 000000"), ["line 9", "too long"]),
        (BENT[:-14], ["cut off after 1 of its 2 rows"]),
        (BENT[:-14] + BENT, ["line 10", "cut off"]),
        (BENT[:12], ["cut off before the goal"]),
        (BENT.replace("000101", "100101"), ["line 10", "north through the outer wall"]),
        (BENT.replace("000101", "000100"), ["line 9", "one-way", "opens up"]),
        (BENT.replace("1 0 0\n", "2 0 0\n"), ["line 8", "goal", "outside"]),
        (BENT.replace("0 0 0\n", "0 -1 0\n"), ["line 7", "start", "outside"]),
        (BENT.replace("2 1 2", "900 900 900"), ["line 6", "limit"]),
        (BENT.replace("2 1 2", "400 400 400"), ["line 6", "can hold only"]),
        ("000000\n", ["line 6", "row of cells"]),
    ],
)
def test_bad_files_are_refused_and_the_output_is_kept(frontier, tmp_path, text, causes):
    (tmp_path / "input.txt").write_text(f"2\n{STILL}{text}".replace("\n", "\r\n"), newline="")
    (tmp_path / "output.txt").write_text("mine")
    frontier("spider", "solve").refused("input.txt", "maze 2", *causes)
    assert (tmp_path / "output.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("answers", "status", "words"),
    [
        ("\ne u w\r\n\n", 0, "a shortest path"),
        ("E W E U W", 0, "2 longer"),
        ("\nE U", 1, "not at the goal"),
        ("\nU E W", 1, "move 1"),
        ("\nNO PATH", 1, "there is a path"),
        ("", 1, "no answer"),
        ("\nE U W\nE U W", 1, "3 answers"),
        ("\nE X", 2, ""),
    ],
)
def test_check(frontier, tmp_path, answers, status, words):
    (tmp_path / "input.txt").write_text(STILL + BENT)
    ran = frontier("spider", "check", "input.txt", "-", stdin=answers)
    assert ran.status == status
    assert words in ran.out


def test_new_follows_its_seed(frontier):
    text = frontier("spider", "new", "--size", "3x4x5", "--seed", 1).out
    assert text == frontier("spider", "new", "--size", "3X4X5", "--seed", 1).out
    assert text.startswith("1\n3 4 5\n")
    assert solve(frontier, text).status == 0
    frontier("spider", "new", "--size", "0x4x5").refused("1x1x1")
