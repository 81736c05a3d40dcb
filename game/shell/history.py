"""A game's history, as a tree: a move made after an undo starts a new line beside the old.

node:   a position, with the move that led to it and all that has been said or found about it
line:   the nodes from the start to a last move
cursor: the index, on the line being followed, of the node on show
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Generic, TypeVar

from game.shell.verdict import Verdict

S = TypeVar("S")  # a state
M = TypeVar("M")  # a move
A = TypeVar("A")  # what a solver has found out about a state


@dataclass(eq=False, repr=False, slots=True)
class Node(Generic[S, M, A]):
    """A position in the history, with the move that led to it."""

    state: S
    move: M | None = None  # None at the start
    written: Any = None  # the move as JSON, kept so that an autosave is quick
    parent: Node[S, M, A] | None = None
    children: list[Node[S, M, A]] = field(default_factory=list)  # the one last followed first
    depth: int = 0
    comment: str = ""
    analysis: A | None = None
    verdict: Verdict | None = None  # the coach's grade of the move

    def onward(self) -> list[Node[S, M, A]]:
        """Return this node and the rest of its line, as that line was last followed."""
        nodes = [self]
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    def subtree(self) -> list[Node[S, M, A]]:
        """Return this node and all its descendants."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes


AnyNode = Node[Any, Any, Any]


class History(Generic[S, M, A]):
    """The tree of a game's positions, with the line being followed and a cursor on it."""

    def __init__(self, start: S) -> None:
        self.line: list[Node[S, M, A]] = [Node(start)]
        self.cursor = 0
        self.size = 0  # how many moves all the lines have together
        # Where the game first ended. Try again sets it, and so does the end of a rated game.
        self.ending: Node[S, M, A] | None = None

    @property
    def node(self) -> Node[S, M, A]:
        """The node at the cursor."""
        return self.line[self.cursor]

    @property
    def state(self) -> S:
        return self.node.state

    @property
    def start(self) -> S:
        return self.line[0].state

    @property
    def before(self) -> S:
        """The state before the move that led to the cursor, or at the start the first state."""
        return (self.node.parent or self.node).state

    @property
    def length(self) -> int:
        """How many moves the line has, undone ones included."""
        return len(self.line) - 1

    @property
    def at_end(self) -> bool:
        return self.cursor == self.length

    @property
    def forked(self) -> bool:
        """Whether there is more than one line."""
        return self.size > self.length

    def played(self) -> list[tuple[S, M, S]]:
        """Return each move up to the cursor, as (state before, move, state after)."""
        steps = pairwise(self.line[: self.cursor + 1])
        return [(old.state, new.move, new.state) for old, new in steps if new.move is not None]

    def line_as_played(self) -> list[Node[S, M, A]]:
        """Return the line being followed, or after Try again, the line that was first played."""
        nodes = [self.ending or self.line[-1]]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def other_lines(self) -> list[Node[S, M, A]]:
        """Return the first node of each line that branches off the one being followed."""
        return [child for node in self.line for child in node.children[1:]]

    def fork_of(self, node: Node[S, M, A]) -> Node[S, M, A]:
        """Return the last node on the path to `node` that is also on the line being followed."""
        while node.parent and self.line[node.depth : node.depth + 1] != [node]:
            node = node.parent
        return node

    def add(self, parent: Node[S, M, A], move: M, written: Any, state: S) -> Node[S, M, A]:
        """Add a new child to a node, and return it. The cursor does not move."""
        self.size += 1
        parent.children.append(Node(state, move, written, parent, depth=parent.depth + 1))
        return parent.children[-1]

    def follow(self, node: Node[S, M, A]) -> None:
        """Put the cursor on any node of the tree, and make its line the one that redo walks."""
        fork = self.fork_of(node)
        step = node
        while step is not fork and step.parent:
            step.parent.children.remove(step)
            step.parent.children.insert(0, step)
            step = step.parent
        if fork is not node:
            self.line[fork.depth :] = fork.onward()
        self.cursor = node.depth

    def retract(self) -> None:
        """Delete the last move of the line if the cursor is on it, so that it can be replaced."""
        if self.at_end:
            self.delete(self.node)

    def delete(self, node: Node[S, M, A]) -> None:
        """Delete a node of the line being followed, with its subtree, and go to its parent."""
        if parent := node.parent:
            gone = node.subtree()
            parent.children.remove(node)
            self.line[parent.depth :] = parent.onward()
            self.cursor = parent.depth
            self.size -= len(gone)
            if self.ending in gone:
                self.ending = None
