"""The containers that hold a frontier, against plain lists."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.graph import MinHeap, Queue, Stack
from solvers.search.frontiers import IndexedHeap

KINDS = {
    "stack": (Stack, lambda items: len(items) - 1),
    "queue": (Queue, lambda items: 0),
    "heap": (MinHeap, lambda items: items.index(min(items))),
    "key": (lambda s: MinHeap(s, key=lambda n: -n), lambda items: items.index(max(items))),
    "comparator": (
        lambda s: MinHeap(s, comparator=lambda a, b: b - a),
        lambda items: items.index(max(items)),
    ),
}


@pytest.mark.parametrize("kind", KINDS)
@given(st.lists(st.integers(0, 20)), st.lists(st.none() | st.integers(0, 20)))
def test_a_searcher_matches_a_plain_list(kind, first, steps):
    make, next_index = KINDS[kind]
    searcher, model = make(first), list(first)
    for item in steps:
        if item is not None:
            searcher.add(item)
            model.append(item)
        elif model:
            assert searcher.peek() == searcher.remove() == model.pop(next_index(model))
        else:
            with pytest.raises(IndexError, match="empty"):
                searcher.remove()
        assert len(searcher) == len(model)
        assert not isinstance(searcher, MinHeap) or searcher.is_heap()


def test_is_heap_notices_an_item_changed_in_place():
    heap = MinHeap([[1], [2], [3]], key=sum)
    heap.peek()[0] = 9
    assert not heap.is_heap()


@given(st.lists(st.none() | st.tuples(st.integers(0, 30), st.integers(0, 15)), min_size=30))
def test_an_indexed_heap_holds_each_name_once_and_tells_what_moved(steps):
    """An item is a key and a name, and None is a removal. A new key may be higher or lower."""
    heap = IndexedHeap(key=lambda item: item, name=lambda item: item[1])
    by_name = {}
    for item in steps:
        before = list(heap)
        if item:
            heap.add(item)
            old = by_name.get(item[1])
            by_name[item[1]] = sifted = item
            first_slot = before.index(old) if old else len(before)
        elif before:
            assert heap.remove() == by_name.pop(min(before)[1])
            sifted, first_slot = before[-1], 0
        else:
            with pytest.raises(IndexError, match="empty"):
                heap.remove()
            continue
        after = list(heap)
        assert heap.is_heap() and sorted(after) == sorted(by_name.values())
        replayed = dict(enumerate(before)) | dict(heap.writes)
        assert after == [replayed[slot] for slot in range(len(after))]
        if after:
            levels_moved = abs((heap.slot + 1).bit_length() - (first_slot + 1).bit_length())
            assert (after[heap.slot], heap.swaps) == (sifted, levels_moved)
        else:
            assert heap.slot == -1
