"""The heap to play with, and stepping through a search's heap."""

from pathlib import Path

from game.graph.definition import GAME
from game.graph.match import GraphMatch
from game.lab.heap import controller, scene
from game.lab.heap.controller import HeapPlayground

SAMPLES = Path(__file__).parents[2] / "samples"


def keys_of(stepper):
    return [item.key for item in stepper.items]


def test_own_keys_are_added_tested_and_heapified(driver):
    driver.click("Search lab")
    driver.click("A heap to play with")
    heap = driver.scene.playground
    driver.press("Delete", "9")
    driver.type(" 7, 3")
    driver.press("Esc")
    driver.click("As array")
    driver.press("T", "End")
    assert (heap.faults, heap.step.words) == (
        [1, 2],
        "7 is less than its parent 9, so this is not a heap.",
    )
    driver.press("1", "Enter")
    assert driver.app.notice == "The array is not a heap, so heapify it first."
    driver.press("Esc", "H", "End", "1", "Enter")
    seen = [keys_of(heap)]
    while not heap.playback.finished:
        driver.press("PageDown")
        seen.append(keys_of(heap))
    assert seen == [[3, 7, 9, 1]] * 2 + [[3, 1, 9, 7]] * 2 + [[1, 3, 9, 7]] * 2


def test_a_students_trace_opens_at_its_fault_and_goes_on_to_the_right_way(driver):
    driver.drop(SAMPLES / "heap-1.trace.json")
    stepper = driver.scene.stepper
    assert (keys_of(stepper), stepper.faults) == ([3, 4, 2], [2])
    assert "the 2 in slot 2 is less than its parent" in stepper.step.words
    driver.press(",")
    assert keys_of(stepper) == [1, 3, 2, 4]
    driver.press("End")
    assert keys_of(stepper) == [2, 3, 4]


def test_bad_keys_are_refused_and_old_steps_forgotten(monkeypatch):
    monkeypatch.setattr(controller, "MAX_STEPS", 40)
    refusals = []
    heap = HeapPlayground(refusals.append, seed=1)
    assert not any(map(heap.add, ("5 x", "nan", "1e9", "1 " * 32)))
    assert len(refusals) == 4 and not heap.playback.length
    for key in range(30, 0, -1):
        heap.add(str(key))
    heap.playback.seek(heap.playback.length)
    assert sorted(keys_of(heap)) == list(range(1, 31)) and heap.playback.length < 60


def test_the_quiz_marks_by_the_rule_of_the_heap():
    heap = HeapPlayground(print, seed=3)
    heap.set_quiz(True)
    for turn in range(60):
        keys, slot = keys_of(heap), heap.step.slots[0]
        children = [child for child in (2 * slot + 1, 2 * slot + 2) if child < len(keys)]
        right = min([slot, *children], key=keys.__getitem__)
        if slot and keys[slot] < keys[(slot - 1) // 2]:
            right = (slot - 1) // 2
        wrong = next(each for each in heap.answers.values() if each != right)
        heap.answer(wrong if turn % 3 == 0 else right)
        assert heap.feedback.is_right == (turn % 3 > 0)
        heap.go_on()
    assert (heap.right, heap.asked) == (40, 60)


def test_a_searchs_heap_is_stepped_from_the_step_on_show(driver, monkeypatch):
    monkeypatch.setattr(scene, "_QUICK_ROWS", 0)  # so that the worker fills the heap
    driver.app.play(GAME, GraphMatch.of_example("dijkstra"))
    driver.settle()
    driver.press(".", ".")
    driver.click("Step it")
    driver.until(lambda: isinstance(driver.app.dialogs[-1], scene.HeapDialog))
    stepper = driver.app.dialogs[-1].stepper
    assert stepper.step.words == "The least item, B (4), is at the root. It leaves."
    driver.wait(0)
    driver.press("Q", "Left")
    assert (
        stepper.feedback.words == "Right. The child C (9) is less than E (11), so they must swap."
    )
    driver.press("Esc", "2")
    driver.settle()
    driver.press("H")
    assert not driver.app.dialogs and "have a heap" in driver.app.notice
