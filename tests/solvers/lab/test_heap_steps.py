"""A heap's steps, against a sift that is written out here, and against a search's own heap."""

import random
import re

import pytest

from solvers import lab
from solvers.jobs import finish
from solvers.lab import Algorithm, Method, Ties, heap_steps
from solvers.lab.heap_steps import Item, StepKind, new_playground, recording_heap
from solvers.lab.moment import Moment, step_of
from solvers.search.trace import NONE
from tests.solvers.lab.problems import random_graph


def keys_after(recording, index):
    return [item.key for item in recording.items_after(index)]


def test_each_step_is_one_comparison_or_swap_and_says_what_is_so():
    chance, recorder, model = random.Random(1), new_playground(), []
    for _ in range(150):
        if chance.random() < 0.05:
            model = [chance.randrange(12) for _ in range(chance.randrange(14))]
            recorder.arrange([Item(key) for key in model])
            recorder.test()
            is_heap = all(model[(n - 1) // 2] <= model[n] for n in range(1, len(model)))
            assert ("not a heap" in recorder.recording.steps[-1].words) != is_heap
            recorder.heapify()
        elif model and chance.random() < 0.45:
            recorder.remove()
            model.remove(min(model))
        else:
            model.append(chance.randrange(12))
            recorder.add(Item(model[-1]))
        keys = [item.key for item in recorder.items]
        assert sorted(keys) == sorted(model)
        assert all(keys[(n - 1) // 2] <= keys[n] for n in range(1, len(keys)))

    recording, before = recorder.recording, []
    for index, step in enumerate(recording.steps):
        after = keys_after(recording, index)
        figures = [int(figure) for figure in re.findall(r"\d+", step.words)]
        if step.kind is StepKind.SWAP:
            to, away = step.slots
            assert min(to, away) == (max(to, away) - 1) // 2
            assert before[max(to, away)] < before[min(to, away)]
            before[to], before[away] = before[away], before[to]
            assert (after, figures[:2]) == (before, [after[to], after[away]])
        elif step.kind is StepKind.COMPARE:
            assert after == before and set(figures[:2]) == {after[slot] for slot in step.slots}
            if "less than" in step.words:
                assert (figures[0] < figures[1]) == ("not less" not in step.words)
            swaps = recording.steps[index + 1 :][:1] and recording.steps[index + 1].kind
            assert ("must swap" in step.words) == (swaps is StepKind.SWAP)
        before = after
    assert before == keys and sum(s.kind is StepKind.SWAP for s in recording.steps) > 100


@pytest.mark.parametrize(
    "method",
    [
        Method(Algorithm.DIJKSTRA, decrease_key=False),
        Method(Algorithm.GREEDY, ties=Ties.NEWEST),
        Method(ties=Ties.LOWEST_H),
        Method(Algorithm.BIDIRECTIONAL, ties=Ties.OLDEST),
    ],
)
def test_a_searchs_heap_is_stepped_to_where_the_search_had_it(method, monkeypatch):
    monkeypatch.setattr(heap_steps, "OPERATIONS_BEFORE", 3)
    for seed in range(10):
        trace = lab.search(random_graph(seed), method)
        for backward in {False, bool(len(trace.backward))}:
            recording = finish(recording_heap(trace, len(trace.rows) // 3, backward))
            ends = {step.row: index for index, step in enumerate(recording.steps)}
            assert ends.pop(NONE) == 0 and ends
            for row, index in ends.items():
                heap = Moment(trace, step_of(trace, row)).heap(backward)
                items = [(item.name, item.key) for item in recording.items_after(index)]
                assert items[:15] == [(trace.name(each.node), each.key) for each in heap]
                swaps = [s for s in recording.steps if s.row == row and s.kind is StepKind.SWAP]
                assert len(swaps) == trace.row(row).swaps
