import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.graph import MinHeap, Queue, Stack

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
