"""Traces: what the commands write, what the lab reads, and what it finds wrong with them."""

import json

import pytest

from game.lab.difference import first_difference
from solvers import BadInput, lab, maze, planks, spider
from solvers.grader.audit import auditing
from solvers.jobs import finish
from solvers.lab.moment import Moment
from solvers.lab.posthoc import parse_trace, write_trace
from solvers.maze.problem import ShotsProblem
from solvers.search.method import Duplicates
from tests.solvers.lab.problems import random_graph

ROADS = lab.GraphProblem([("S", "A", 1), ("S", "B", 4), ("A", "B", 1), ("B", "T", 2)], "S", "T")


def is_legal(trace):
    """Whether every step is allowed. A random graph's h may still be too high."""
    audit = finish(auditing(trace))
    return audit.is_judged and (not audit.fault or audit.fault.kind == "h-too-high")


def traced(frontier, tmp_path, *command):
    """The command's answer, which the trace must not change, and the trace as the lab reads it."""
    path = tmp_path / "out.trace.json"
    answer, plain = (
        frontier(*command, "--json", "--trace", path).json,
        frontier(*command, "--json").json,
    )
    assert answer | {"seconds": 0} == plain | {"seconds": 0}
    written = json.loads(path.read_text("utf-8"))
    assert (written["version"], bool(written["views"]["problem"])) == ("1.4.0", True)
    assert all(event.keys() >= {"type", "id", "pId", "g", "f"} for event in written["events"])
    kinds = [event["type"] for event in written["events"]]
    assert kinds[0] == "source" and set(kinds) <= {
        "source",
        "destination",
        "expand",
        "generate",
        "close",
    }
    trace = lab.read_trace(path)
    assert is_legal(trace)
    return answer, kinds.count("expand"), trace


def matches_the_lab(trace):
    """Whether the lab, by the method that a trace names, expands the same nodes in turn."""
    return lab.search(trace.problem, trace.method).order() == trace.order()


@pytest.mark.parametrize("algorithm", ["dfs", "bfs", "dijkstra", "astar", "greedy"])
def test_a_graphs_trace_is_the_commands_search(frontier, tmp_path, algorithm):
    for seed in range(6):
        problem = random_graph(seed)
        (file := tmp_path / "g.dot").write_text(problem.drawing.to_dot())
        answer, count, trace = traced(
            frontier,
            tmp_path,
            "graph",
            "path",
            file,
            problem.start,
            problem.goal,
            "--algorithm",
            algorithm,
        )
        assert (count, trace.path(), trace.cost) == (
            answer["visited"],
            answer["path"],
            answer["cost"],
        )


@pytest.mark.parametrize("searcher", maze.Algorithm)
@pytest.mark.parametrize(
    "flags", [[], ["--diagonal"], ["--heuristic", "euclidean", "--weight", "3"]]
)
def test_a_mazes_trace_is_the_commands_search(frontier, tmp_path, searcher, flags):
    cave = maze.shotgun(maze.shotgun(maze.new_maze(17, 13, seed=4))).painted([(5, 5), (7, 9)], 6)
    (file := tmp_path / "maze.txt").write_text(maze.write_maze(cave))
    answer, count, trace = traced(
        frontier, tmp_path, "maze", "solve", file, "--searcher", searcher, *flags
    )
    assert (count, list(map(list, trace.path()))) == (answer["visited"], answer["path"])
    assert trace.cost == pytest.approx(answer["cost"])
    assert matches_the_lab(trace)


def test_the_heuristic_and_its_weight_change_the_mazes_search(frontier):
    def solve(*flags):
        found = frontier(
            "maze", "solve", "-", "--json", *flags, stdin="S.....\n.9999.\n.9999.\n.....G"
        ).json
        return found["visited"], found["cost"]

    assert solve("--heuristic", "zero") == solve("--weight", "0") == solve("--searcher", "dijkstra")
    assert solve()[0] < solve("--heuristic", "euclidean")[0] <= solve("--heuristic", "zero")[0]
    frontier("maze", "solve", "-", "--weight", "nan", stdin="SG").refused("--weight")


@pytest.mark.parametrize("flags", [[], ["--algorithm", "dijkstra"], ["--cost", "steps"]])
def test_a_swamps_trace_is_the_commands_search(frontier, tmp_path, flags):
    for puzzle in planks.built_in_puzzles()[:16:5]:
        (file := tmp_path / "level.json").write_text(json.dumps(planks.write_level(puzzle.level)))
        answer, count, trace = traced(frontier, tmp_path, "planks", "solve", file, *flags)
        assert (count, trace.cost) == (
            answer["expanded"],
            answer["steps" if "steps" in flags else "moves"],
        )


def test_a_spiders_trace_is_the_commands_search(frontier, tmp_path):
    (file := tmp_path / "in.txt").write_bytes(spider.write_mazes([spider.new_maze(3, 4, 4)]))
    answer, _, trace = traced(frontier, tmp_path, "spider", "solve", file, "-o", tmp_path / "out")
    assert trace.cost == answer["mazes"][0]["moves"]
    assert matches_the_lab(trace)
    frontier("spider", "solve", file, "--trace", file).refused("a file of its own")


@pytest.mark.parametrize(
    ("steps", "title", "words"),
    [
        ("S A1 T3", "An illegal step", "No edge leads from S to T"),
        ("S A1 B4 A B3", "A wrong cost", "B gets g = 3, but through A it is 1 + 1 = 2"),
        ("S A1 B", "An illegal step", "B is expanded, but no edge has put it on the frontier"),
        ("S A1 A A", "An illegal step", "A is expanded again"),
        ("S A1 X2", "An illegal step", "X is not a node of this problem"),
    ],
)
def test_the_first_wrong_step_is_pointed_at(steps, title, words):
    recorder = lab.Recorder(ROADS)
    for step in steps.split():
        recorder.generate(step[0], int(step[1])) if step[1:] else recorder.expand(step)
    trace = parse_trace(write_trace(recorder.finish()))
    finding = finish(auditing(trace))
    assert (finding.title, words in finding.words) == (title, True)
    assert Moment(trace, finding.step).rows_done == len(trace.rows)


@pytest.mark.parametrize("frontier", ["heap", "stack", "queue"])
def test_a_right_search_that_pushes_a_node_for_each_way_has_no_fault(frontier):
    for seed in range(20):
        recorder, visited, cost = lab.Recorder(problem := random_graph(seed)), set(), None
        waiting = [(0, problem.start)]
        while waiting and cost is None:
            places = {"heap": waiting.index(min(waiting)), "stack": -1, "queue": 0}
            g, node = waiting.pop(places[frontier])
            if node not in visited:
                visited.add(node)
                is_goal = problem.is_goal(node)
                recorder.expand(node, cost := g if is_goal else None)
                for other, step in () if is_goal else problem.neighbours(node):
                    waiting.append((g + step, other))
                    recorder.generate(other, g + step)
        trace = parse_trace(write_trace(recorder.finish()))
        assert (is_legal(trace), trace.cost) == (True, cost)


@pytest.mark.parametrize("duplicates", [None, *Duplicates])
@pytest.mark.parametrize("algorithm", lab.Algorithm)
def test_a_trace_that_is_read_back_has_the_same_frontier_at_every_step(algorithm, duplicates):
    for seed in range(8):
        written = lab.search(random_graph(seed), lab.Method(algorithm, duplicates=duplicates))
        read = parse_trace(write_trace(written))
        assert all(read.at(step) == written.at(step) for step in range(len(written) + 1))


def test_where_the_best_path_was_lost_is_pointed_at():
    recorder = lab.Recorder(ROADS)
    recorder.expand("S")
    for node, g, h in (("B", 4, 2), ("T", 6, 0)):  # it misses A, whose h is therefore not known
        recorder.generate(node, g, h)
        recorder.expand(node)
    audit = finish(auditing(recorder.finish()))
    assert audit.words == "Through S, A costs 1, but the trace never adds it."
    misled = lab.search(ROADS, heuristic=lambda node: 9 * (node == "A"))
    assert "At A its h is 9, but the goal can be reached from there for 3." in (
        finish(auditing(misled)).words
    )
    assert finish(auditing(lab.search(ROADS))).fault is None


@pytest.mark.parametrize("remove", [lambda self: self[0], lambda self: (0, self.pop())])
def test_a_faulty_frontier_is_told_what_is_wrong(remove):
    frontier = type("Frontier", (list,), {"add": list.append, "remove": remove})()
    with pytest.raises(BadInput, match="remove must"):
        lab.search(ROADS, frontier=frontier)


def test_the_first_difference_is_pointed_at():
    right = lab.search(ROADS, lab.Method(lab.Algorithm.DIJKSTRA))
    theirs = lab.search(ROADS, lab.Method(lab.Algorithm.DFS, ties=lab.Ties.NEWEST))
    finding = first_difference(theirs, right, "Dijkstra")
    assert finding.words == "The trace takes B, and Dijkstra takes A, whose g is 1 against 4."
    assert theirs.ids[Moment(theirs, finding.step).upcoming] == "B"
    assert first_difference(right, right, "Dijkstra") is None


@pytest.mark.parametrize(
    "text",
    [
        '{"events": [{"id": 0}, {"id": "no", "pId": 0}, {"id": 2, "pId": "no"}]}',
        "version: 1.4.0\nevents:\n- {id: 0, pId: null}\n- {id: no, pId: 0}\n- {id: 2, pId: no}",
        'events:\n- {type: expand, id: 0}\n- {id: "no", g: 1}\n- {type: expand, id: 2, pId: no}',
    ],
)
def test_a_trace_with_no_problem_is_a_tree(text, as_saved):
    trace = parse_trace(as_saved(text))
    end = Moment(trace, int(trace.steps[-1]) - 1)
    assert (trace.ids, [end.status_of(n).parent for n in range(3)]) == (
        ["0", "no", "2"],
        [-1, 0, 1],
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": "1.4.0"}', "needs a list of events"),
        ('{"events": [{"id": 1, "g": "x"}]}', r"events\[0\].g"),
        ('{"events": [{"id": 1}], "frontier": {"version": 9}}', "newer Frontier"),
        ("events: " + "[" * 200 + "]" * 200, "nested too deeply"),
        ("events:\n- !!python/object/apply:os.getcwd []", "events"),
        ('{"events": [\n{"id": "é", "g": NaN}]}', "broken JSON at line 2, column 18: invalid"),
        ('{"events": [{"h": Infinity},\n]}', "broken JSON at line 2, column 1: trailing comma"),
        ("events:\n- id: 1\n g: 2", "broken YAML at line 3, column 2: did not find expected key"),
        ('{"events": [{"id": 1}], "frontier": 1}', 'the field "frontier": expected'),
    ],
    ids=range(9),
)
def test_a_bad_trace_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_trace(text.encode())


def test_a_name_never_reaches_the_views_where_posthoc_would_run_it():
    name = "${{ alert(1) }}"
    written = json.loads(write_trace(lab.search(lab.GraphProblem([(name, "T")], name, "T"))))
    assert "alert" not in json.dumps(written["views"])
    assert written["events"][0]["id"] == name


@pytest.mark.parametrize(
    ("last", "cost"),
    [
        ([("end", "B", "A", 4)], 4),
        ([("destination", "C", None, None), ("end", "B", "A", 4)], None),
        ([("solution", "B", "A", 4), ("solution", "A", None, 0)], 4),
        ([("solution", "A", None, 0), ("solution", "B", "A", 4)], 4),
    ],
)
def test_a_trace_finds_its_stated_goal_or_the_far_end_of_its_path(last, cost):
    steps = [("expand", "A", None, 0), ("generate", "B", "A", 4), *last]
    events = [dict(zip(("type", "id", "pId", "g"), step, strict=True)) for step in steps]
    trace = parse_trace(json.dumps({"version": "1.4.0", "events": events}).encode())
    assert (trace.cost if trace.found else None) == cost


@pytest.mark.parametrize("algorithm", ["recursivedfs", "iddfs", "idastar", "bidirectional"])
def test_a_search_with_no_single_frontier_is_traced_and_read_back(frontier, tmp_path, algorithm):
    roads = "digraph { S->A [label=0.1] A->B [label=0.2] S->B [label=0.3] B->T [label=1] T->S }"
    path = tmp_path / "roads.trace.json"
    command = "graph", "path", "-", "S", "T", "--json", "--algorithm", algorithm, "--trace", path
    answer = frontier(*command, stdin=roads).json
    trace = lab.read_trace(path)
    assert (trace.path(), len(trace)) == (answer["path"], answer["visited"])
    assert trace.method.algorithm.flag == algorithm
    assert json.loads(path.read_bytes())["frontier"]["version"] == 2
    assert not finish(auditing(trace)).fault

    # A file whose steps are not that search's is not shown as if they were.
    edited = parse_trace(path.read_bytes().replace(b'"expand","id":"S"', b'"expand","id":"A"'))
    assert (edited.problem, edited.method, edited.order()[0]) == (None, None, "A")


def test_a_problems_fields_may_be_in_any_case():
    problem = ShotsProblem(maze.parse_maze("S#G\n.X."), 1)
    shouted = {name.upper(): value for name, value in problem.write().items()}
    assert ShotsProblem.read(shouted).write() == problem.write()
