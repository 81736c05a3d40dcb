"""Files as other programs and people write them: one sensible reading, or a refusal."""

import stat
from pathlib import Path

import pytest

FILES = Path(__file__).parents[2] / "data" / "files"


@pytest.fixture(autouse=True)
def among_the_files(monkeypatch):
    monkeypatch.chdir(FILES)


@pytest.mark.parametrize(
    ("command", "path", "cost", "said"),
    [
        ("yed-labels.graphml Mill Inn", "Mill Pond Inn", 5, "labels are their weights"),
        ("weight-heading.csv A C", "A B C", 2, '"travel_time"'),
        ("weight-unit.dot A B", "A C B", 5, "without their unit"),
        ("dir-both.dot C A", "C B A", 2, "arrows"),
        ("count-line.txt 4 3", "4 1 2 3", 11, "line 1 holds counts"),
        ("names.graphml Ash Birch", "Ash Birch", 1, ""),
        ("names.graphml n0 n1", "Ash Birch", 1, ""),
        ("empty-name.dot q0 q1", "q0 q1", 1, ""),
        ("reopened-subgraph.dot A C", "A C", 1, ""),
        ("port-data.graphml Town B", "Town B", 1, ""),
        ("cp1251.csv Москва Тверь", "Москва Тверь", 5, "cp1251"),
        ("hi.dot S G --algorithm astar", "S G", 10, '"A" is too high'),
        ("blank.csv A C --missing-weight 0", "A C", 0, ""),
        ("thou-semi.csv B C --decimal comma", "B C", 950, ""),
        ("wrong-columns.csv Ash Cedar --source 1 --target target_name", "Ash Birch Cedar", 7, ""),
    ],
)
def test_a_file_with_one_reading_gets_it_and_what_was_inferred(frontier, command, path, cost, said):
    ran = frontier("graph", "path", *command.split(), "--json")
    assert (ran.json["path"], ran.json["cost"]) == (path.split(), cost)
    assert said in ran.err
    assert ran.err.count("\n") <= 2


@pytest.mark.parametrize(
    ("command", "causes"),
    [
        ("graph path blank.csv A C", ["line 4", "--missing-weight"]),
        ("graph path thou-semi.csv B C", ["1.200", "--decimal"]),
        ("graph distances wrong-columns.csv Ash", ["source_name", "source_id", "--source"]),
        ("graph dot people.csv", ["line 1", "--header"]),
        ("graph dot matrix.txt", ["adjacency matrix"]),
        ("graph dot size-line.mtx", ["Matrix Market"]),
        ("graph dot adjacency.txt", ["adjacency list"]),
        ("ttr score edition.json", ['"edition"', '"map"']),
    ],
)
def test_a_file_with_two_readings_is_refused_with_the_way_out(frontier, command, causes):
    frontier(*command.split()).refused(*causes)


def test_a_direction_in_a_comment_is_obeyed(frontier):
    assert frontier("graph", "path", "stated-direction.txt", 3, 1).status == 1
    assert frontier("graph", "path", "stated-direction.txt", 1, 3).status == 0


def test_labels_places_and_h_survive_being_written_as_dot(frontier):
    written = frontier("graph", "dot", "labels.dot").out
    for kept in ('label="Airport"', 'pos="1,1"', 'h="3"'):
        assert kept in written
    assert frontier("graph", "dot", "-", stdin=written).out == written


def test_repeat_visits_are_counted_apart(frontier):
    ran = frontier("graph", "path", "inc.dot", "S", "G", "--algorithm", "astar")
    assert "visited 5 of 5, with 1 repeat visit" in ran.out


def test_no_control_character_reaches_the_terminal(frontier):
    for command in (["dot"], ["distances", "B"], ["path", "B", "nowhere"]):
        ran = frontier("graph", command[0], "escape.csv", *command[1:])
        assert "\x1b" not in ran.out + ran.err


@pytest.mark.parametrize(
    ("code_page", "towns"),
    [
        ("cp1250", "Łódź Kraków Gdańsk Poznań"),
        ("cp1251", "Москва Тверь Казань Самара"),
        ("cp1252", "Orléans Besançon Nîmes Genève"),
        ("cp1253", "Αθήνα Πάτρα Λάρισα Βόλος"),
        ("cp1254", "İstanbul Eskişehir Muğla Çanakkale"),
        ("cp1255", "ירושלים חיפה אילת נתניה"),
        ("cp1256", "القاهرة دمشق بغداد الرياض"),
        ("cp874", "กรุงเทพ เชียงใหม่ ภูเก็ต ขอนแก่น"),
        ("cp932", "東京 大阪 さいたま 名古屋"),
        ("cp936", "北京 上海 广州 重庆"),
        ("cp949", "서울 부산 대구 인천"),
        ("cp950", "臺北 高雄 臺中 花蓮"),
    ],
)
def test_names_are_read_right_in_windows_code_pages(frontier, code_page, towns):
    a, b, c, d = towns.split()
    table = f"from,to,km\r\n{a},{b},1\r\n{b},{c},2\r\n{c},{d},3\r\n".encode(code_page)
    assert frontier("graph", "path", "-", a, d, "--json", stdin=table).json["path"] == [a, b, c, d]


def test_a_second_byte_that_looks_like_a_backslash_hides_no_move(frontier):
    assert frontier("hex", "show", "sjis.sgf").out.split("Black (X)")[0].count("X") == 2


def test_a_write_protected_file_is_not_replaced(frontier, tmp_path):
    (kept := tmp_path / "maze.txt").write_text("old")
    kept.chmod(stat.S_IREAD)
    frontier("maze", "new", "-o", kept).refused("write-protected")
    assert kept.read_text() == "old"


def test_a_trace_that_is_too_large_does_not_cost_the_answer(frontier, tmp_path, monkeypatch):
    monkeypatch.setattr("solvers.search.tracing.MAX_ROWS", 3)
    trace = tmp_path / "a.trace.json"
    ran = frontier("graph", "path", "inc.dot", "S", "G", "--trace", trace)
    assert ("Cost 5" in ran.out, "holds up to" in ran.err, trace.exists()) == (True, True, False)
