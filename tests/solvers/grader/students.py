"""Programs as students write them, right and wrong. Each turns its input into its output.

A program's `habits` are words that say how it differs from the textbook's.
"""

import heapq
import random
from collections import deque
from math import inf


class Flood(Exception):
    """The program would go on printing."""


class Heap:
    def __init__(self, habits):
        self.habits, self.keys = habits, []

    def less(self, i, j):
        a, b = self.keys[i], self.keys[j]
        if "text" in self.habits:
            return str(a) < str(b)
        if "max" in self.habits:
            return a > b
        return a <= b if "swaps-equals" in self.habits else a < b

    def swap(self, i, j):
        self.keys[i], self.keys[j] = self.keys[j], self.keys[i]

    def add(self, key):
        if "set" in self.habits and key in self.keys:
            return
        self.keys.append(key)
        self.rise(len(self.keys) - 1)

    def rise(self, i):
        while i > (2 if "short-of-root" in self.habits else 0) and "no-rise" not in self.habits:
            parent = i // 2 if "parent" in self.habits else (i - 1) // 2
            if not self.less(i, parent):
                break
            self.swap(i, parent)
            i = 0 if "rise-once" in self.habits else parent

    def remove(self):
        habits, keys = self.habits, self.keys
        if "shift" in habits:
            return keys.pop(0)
        self.swap(0, -1)
        least = keys.pop()
        i, size = 0, len(keys) - ("short-size" in habits)
        while 2 * i + 1 + ("needs-both" in habits) < size and "no-sink" not in habits:
            child = left = 2 * i + 1
            if left + 1 + ("short-right" in habits) < size and "left-only" not in habits:
                prefers_right = self.less(left + 1, left) != ("greater-child" in habits)
                child += not self.less(left, i) if "left-first" in habits else prefers_right
                if "right-first" in habits:
                    child = left + self.less(left + 1, i)
                if "tied-children" in habits and keys[left] == keys[left + 1]:
                    break
            if "right-only" in habits:
                child = left + 1
            if child >= size or not (self.less(child, i) or "to-bottom" in habits):
                break
            self.swap(i, child)
            i = size if "sink-once" in habits else child
        return least


def heap_program(text, habits):
    heap, lines = Heap(habits), []
    for line in text.splitlines():
        _, *key = line.split()
        if "heapq" in habits:
            heapq.heappush(heap.keys, int(key[0])) if key else heapq.heappop(heap.keys)
        elif key:
            heap.add(int(key[0]))
        elif heap.keys:
            heap.remove()
        if "sorts" in habits:
            heap.keys.sort()
        lines += [f"heap size {len(heap.keys)}"] * ("chatty" in habits)
        lines.append(" ".join(map(str, ["heap", *heap.keys])))
    return "\n".join(lines)


class Search:
    def __init__(self, text, task, habits):
        (size, _, self.start, self.goal), self.h, *edges = (
            list(map(int, line.split())) for line in text.splitlines()
        )
        self.task, self.habits, self.lines, self.order = task, habits, [], []
        self.chance = random.Random(size)
        self.start = 0 if "starts-at-0" in habits else self.start
        self.goal = size - 1 if "ends-at-last" in habits else self.goal
        self.parent = {self.start: None}
        self.edges = [[] for _ in range(size)]
        for a, b, cost in edges[: -1 if "last-line" in habits else None]:
            if (cost or "matrix" not in habits) and (b or "falsy-0" not in habits):
                self.edges[a].append((b, cost))
            if "two-way" in habits:
                self.edges[b].append((a, cost))

    def neighbours(self, node):
        edges = self.edges[node]
        edges = edges["skips-first" in self.habits : -1 if "skips-last" in self.habits else None]
        if "shuffles" in self.habits:
            self.chance.shuffle(edges)
        return sorted(edges, reverse=True) if "descending" in self.habits else edges

    def expand(self, node):
        if node != self.goal or "silent-goal" not in self.habits:
            self.lines.append(f"expand {node}")
        self.order.append(node)
        if "chatty" in self.habits:
            self.lines += [
                f"expanding {node}",
                f"expand {node} done",
                "path so far: [1]",
                "\x1b[2J",
            ]
        if len(self.lines) > 2000:
            raise Flood
        return node == self.goal and "never-stops" not in self.habits

    def generate(self, node, g):
        if "generates" in self.habits:
            self.lines.append(f"generate {node} {g}")

    def recursive(self, node, depth=0):
        if self.expand(node):
            return True
        for other, _ in self.neighbours(node):
            if other not in self.parent:
                self.parent[other] = node
                self.generate(other, depth + 1)
                if self.recursive(other, depth + 1):
                    return True
                if "unmarks" in self.habits:
                    del self.parent[other]
        return False

    def uninformed(self):
        habits = self.habits
        frontier, visited = deque([(self.start, None)]), set()
        pushed = set() if "unmarked-start" in habits else {self.start}
        is_stack = (self.task == "dfs") != ("wrong-end" in habits)
        while frontier:
            node, parent = frontier.pop() if is_stack else frontier.popleft()
            if node in visited and not habits & {"no-pop-test", "marks-on-push", "no-marks"}:
                if "prints-stale" in habits:
                    self.expand(node)
                continue
            visited.add(node)
            self.parent.setdefault(node, parent)
            if self.expand(node):
                return
            for other, cost in self.neighbours(node):
                if other == self.goal and "early" in habits:
                    self.parent[other] = node
                    self.expand(other)
                    return
                is_marked = other in (pushed if "marks-on-push" in habits else visited)
                if is_marked and "breaks" in habits:
                    break
                if not is_marked or habits & {"pushes-all", "no-marks"}:
                    pushed.add(other)
                    frontier.append((other, node))
                    self.generate(other, cost)
                    if "one-new" in habits:
                        break

    def key(self, node, g, cost):
        h = self.h[node] if (self.task == "astar") != ("swaps-h" in self.habits) else 0
        keys = {"edge-key": cost + h, "h-key": self.h[node], "twice-h": g + 2 * h, "piles-h": g}
        key = next((key for habit, key in keys.items() if habit in self.habits), g + h)
        ties = {"newest": -len(self.lines), "deepest": -g, "random-ties": self.chance.random()}
        tie = next((tie for habit, tie in ties.items() if habit in self.habits), 0)
        return str(key) if "text-key" in self.habits else key, tie, node, g

    def best_first(self):
        habits = self.habits
        heap, best, closed = Heap(habits), {self.start: 0}, set()
        heap.add(self.key(self.start, 0, 0))
        while heap.keys:
            node = heap.remove()[2]
            if node in closed and "no-pop-test" not in habits:
                if "prints-stale" in habits:
                    self.expand(node)
                continue
            closed.add(node)
            if self.expand(node):
                return
            for other, cost in self.neighbours(node):
                new = best[node] + cost + self.h[other] * ("piles-h" in habits)
                old = best.get(other, 9999 if "small-infinity" in habits else inf)
                is_taken = new < old or (new == old and "or-equal" in habits)
                if habits & {"never-lowers", "overwrites"}:
                    is_taken = other not in best or "overwrites" in habits
                if "pushes-all" in habits and not is_taken:
                    heap.add(self.key(other, new, cost))
                if other in closed:
                    continue
                if "any-parent" in habits or (is_taken and "first-parent" not in habits):
                    self.parent[other] = node
                if not is_taken:
                    continue
                self.parent.setdefault(other, node)
                best[other] = new
                self.generate(other, new + self.h[other] * ("prints-f" in habits))
                if other == self.goal and "early" in habits:
                    self.expand(other)
                    return
                slots = [i for i, each in enumerate(heap.keys) if each[2] == other]
                if slots and "decrease-key" in habits:
                    heap.keys[slots[0]] = self.key(other, new, cost)
                    heap.rise(0 if "stays-put" in habits else slots[0])
                else:
                    heap.add(self.key(other, new, cost))
        for node in range(len(self.h)) if "takes-infinite" in habits else ():
            if node not in closed and self.expand(node):
                return

    def run(self):
        if "recursive" in self.habits:
            self.recursive(self.start)
        else:
            self.uninformed() if self.task in ("dfs", "bfs") else self.best_first()
        path = []
        node = self.goal if self.goal in self.parent or "always-a-path" in self.habits else None
        while node if "falsy-parent" in self.habits else node is not None:
            path.append(node)
            node = self.parent.get(node)
        path = path if "backward" in self.habits else path[::-1]
        if "order-as-path" in self.habits and path:
            path = self.order
        self.lines.append(" ".join(map(str, ["path", *path["no-start" in self.habits :]])))


def output_of(task, habits, text):
    """What a program prints, and whether it would go on for ever."""
    habits = set(habits.split())
    if task == "heap":
        return heap_program(text, habits), False
    search = Search(text, task, habits)
    try:
        search.run()
    except Flood:
        return "\n".join(search.lines), True
    return ("\r\n" if "chatty" in habits else "\n").join(search.lines), False
