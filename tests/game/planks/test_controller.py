from dataclasses import replace

from game.levels.base_controller import OpenLevels
from game.planks.controller import PlanksController
from game.planks.levels import progress_key
from game.planks.match import ActionSequence, PlanksMatch
from solvers.planks import built_in_puzzles

RIGHT = (1, 0)


def start(host, number, **changes):
    level = replace(built_in_puzzles()[number - 1].level, **changes)
    return host.control(PlanksController, PlanksMatch(level))


def broken(*_):
    raise ValueError("out of order")


def test_a_hint_is_kept_on_its_node_when_another_plan_has_been_made(host):
    game = start(host, 3)
    game.jobs.toggle_hints()
    host.until(lambda: game.jobs.best_path)
    first = game.jobs.best_path
    game.press_arrow(RIGHT, lifting=True)
    assert game.jobs.best_path is None
    host.until(lambda: game.jobs.best_path)
    second = game.jobs.best_path
    game.undo()
    assert (game.jobs.best_path, host.worker.busy) == (first, False)
    game.redo()
    assert (game.jobs.best_path, host.worker.busy) == (second, False)


def test_a_move_along_the_plan_needs_no_search(host):
    game = start(host, 3)
    game.jobs.toggle_hints()
    host.until(lambda: game.jobs.best_path)
    plan = game.jobs.best_path
    game.play(ActionSequence(plan[:1]))
    assert (game.jobs.best_path, host.worker.busy) == (plan[1:], False)


def test_a_line_that_was_left_is_kept_and_described(host):
    game = start(host, 2)
    game.click((1.4, 1))
    game.click((3, 1))
    end = game.match.node
    game.go_to(game.match.line[0])
    game.press_arrow(RIGHT, lifting=False)
    (other,) = game.match.other_lines()
    describe, first = game.match.describe, game.match.start
    assert describe(first, other.move) == "lift the plank C2 – A2"
    assert describe(first, game.match.node.move) == "walk to C2"
    assert describe(first, first.level) == "restart"
    game.undo()
    game.click((1.4, 1))
    assert (game.match.node, game.match.line[-1]) == (other, end)
    assert game.animation.queue[0][0] == first.state


def test_the_solver_waits_while_a_dialog_is_open(host):
    game = start(host, 2)
    host.asking = True
    game.jobs.toggle_solving()
    host.until(lambda: game.jobs.best_path)
    game.update(5)
    assert game.match.length == 0
    host.asking = False
    host.until(lambda: game.finished)
    assert (game.jobs.solving, game.progress.best(progress_key(game.level))) == (False, None)


def test_a_level_without_a_solution_says_so_and_is_not_played_out(host):
    game = start(host, 2, planks=())
    for _ in range(2):  # the second time, from what the node has kept
        game.jobs.toggle_solving()
        host.until(lambda: not host.worker.busy)
        assert not game.jobs.solving
        assert "no solution" in game.jobs.why_no_hint
    assert (game.jobs.par, game.jobs.why_no_par) == (None, game.jobs.why_no_hint)
    game.open_next_level()
    assert isinstance(host.questions.pop(), OpenLevels)


def test_failed_jobs_leave_nothing_waiting_and_can_be_asked_again(host, monkeypatch):
    monkeypatch.setattr("game.planks.jobs.hinting", broken)
    monkeypatch.setattr("game.planks.jobs.watching", broken)
    game = start(host, 2, width=9)
    jobs, usual = game.jobs, game.status()
    jobs.toggle_solving()
    host.until(lambda: jobs.hint.failure and jobs.shortest.failure)
    assert (game.status(), jobs.why_no_par) == (usual, "the solver failed")
    game.toggle_watching()
    host.until(lambda: jobs.search.failure)
    assert (game.status(), jobs.watching) == (usual, False)
    game.toggle_watching()
    assert game.status().busy
