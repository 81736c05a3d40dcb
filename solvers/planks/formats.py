"""Reads and writes levels and lists of actions as JSON, and loads the built-in levels."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import msgspec

import assets
from solvers.documents import convert
from solvers.errors import BadInput, located, unknown
from solvers.files import MEGABYTE
from solvers.planks.rules import Action, Level, Point, Span, Verb

MAX_FILE_BYTES = 8 * MEGABYTE
MAX_ACTIONS = 100_000
VERSION = 1


class _Level(msgspec.Struct):
    """A level as its JSON file holds it."""

    width: int
    height: int
    stumps: list[Point]
    planks: list[Span]
    start: Point
    goal: Point
    version: int = VERSION


class _Action(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """An action as JSON holds it, such as `["walk", [2, 3]]`."""

    verb: str
    far: Point


class Puzzle(NamedTuple):
    """A built-in level, with its name and its par."""

    number: int
    name: str
    tier: str
    par: int  # the fewest moves
    level: Level
    tip: str


def read_level(value: Any) -> Level:
    """Read a level from a JSON value. Raises `BadInput`, naming the field."""
    if isinstance(value, dict):
        if isinstance(version := value.get("version"), int) and version > VERSION:
            raise BadInput(f"a newer Frontier wrote this level, in format {version}")
        if "stumps" not in value and "level" in value:  # It is wrapped with its name and par.
            return read_level(value["level"])
    if isinstance(value, list):
        raise BadInput("this is a list, perhaps of many levels; give a file that holds one level")
    given = convert(value, _Level)
    stumps = frozenset(given.stumps)
    planks = tuple(given.planks)
    return Level(given.width, given.height, stumps, planks, given.start, given.goal)


def write_level(level: Level) -> dict[str, Any]:
    """Return the level as the JSON value that `read_level` takes."""
    stumps = sorted(level.stumps)
    planks = list(level.planks)
    given = _Level(level.width, level.height, stumps, planks, level.start, level.goal)
    value: dict[str, Any] = json.loads(msgspec.json.encode(given))
    return value


def read_actions(value: Any) -> list[Action]:
    """Read a JSON list of actions, or the whole answer of `planks solve`. Raises `BadInput`."""
    if isinstance(value, dict) and "actions" in value:
        value = [] if value["actions"] is None else value["actions"]
    if not isinstance(value, list):
        raise BadInput('expected a list of actions, such as [["walk", [2, 3]]]')
    if len(value) > MAX_ACTIONS:
        raise BadInput(f"it holds more than the limit of {MAX_ACTIONS:,} actions")
    actions = []
    for number, item in enumerate(value, 1):
        with located(f"action {number}"):
            given = convert(item, _Action)
            verb = given.verb.strip().lower()
            if verb not in list(Verb):
                raise unknown("action", given.verb, list(Verb))
        actions.append(Action(Verb(verb), given.far))
    return actions


def write_actions(actions: Iterable[Action]) -> list[Any]:
    """Return the actions as the JSON value that `read_actions` takes."""
    return [[str(verb), list(far)] for verb, far in actions]


@cache
def built_in_puzzles() -> tuple[Puzzle, ...]:
    """Return the levels that come with Frontier, from the easiest to the hardest."""
    rows = json.loads((assets.ROOT / "planks" / "levels.json").read_text("utf-8"))["levels"]
    return tuple(
        Puzzle(number, row["name"], row["tier"], row["par"], read_level(row), row.get("tip", ""))
        for number, row in enumerate(rows, 1)
    )
