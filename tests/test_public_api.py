"""What a release offered keeps working. Run as a module, this lists what is on offer."""

import ast
import dataclasses
import enum
import importlib
import inspect
import re
import textwrap
from functools import cached_property
from pathlib import Path

import click
import pytest

from game.cli import frontier

LISTING = Path(__file__).with_name("public_api.txt")
PACKAGES = [
    "solvers",
    *(f"solvers.{n}" for n in ("graph", "hex", "lab", "maze", "planks", "spider", "ttr")),
]
SECTIONS = {
    "solvers": "# Library",
    "graph": "Graphs",
    "hex": "Hex",
    "lab": "The search lab",
    "maze": "Mazes",
    "planks": "Planks",
    "spider": "Spider",
    "ttr": "Ticket to Ride",
}


def arguments_of(function):
    """Each by name, with `=` if it has a default; `*` stands before those given only by name."""
    words = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        if each.name != "self":
            words.append(each.name + "=" * (each.default is not each.empty))
    return words


def members_of(kind):
    if issubclass(kind, enum.Enum):
        yield from ((member.name, []) for member in kind)
    elif dataclasses.is_dataclass(kind):
        yield from ((field.name, []) for field in dataclasses.fields(kind))
    else:
        yield from ((field, []) for field in getattr(kind, "_fields", ()))
    for name, member in vars(kind).items():
        if isinstance(member, property | cached_property):
            yield name, []
        elif inspect.isfunction(member) or isinstance(member, classmethod):
            yield name, arguments_of(getattr(kind, name))


def library():
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            is_class = inspect.isclass(thing)
            made = is_class and not issubclass(thing, enum.Enum | Exception)
            called = made or inspect.isfunction(inspect.unwrap(thing))
            yield path, arguments_of(thing) if called else []
            for member, arguments in members_of(thing) if is_class else ():
                if not member.startswith("_"):
                    yield f"{path}.{member}", arguments


def commands(command=frontier, path="frontier"):
    yield path, []
    for option in command.params:
        if isinstance(option, click.Option):
            yield from ((f"{path}/{flag}", []) for flag in option.opts)
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path}/{name}")


def still_takes(old, new):
    """Whether every call that fitted the old arguments fits the new."""

    def by_place(words):
        return [word.rstrip("=") for word in words[: [*words, "*"].index("*")]]

    needed = {word for word in new if not word.endswith("=")} - {"*"}
    names = {word.rstrip("=") for word in new} | {"*"}
    kept = all(word.rstrip("=") in names for word in old)
    return kept and needed <= set(old) and by_place(new)[: len(by_place(old))] == by_place(old)


def test_only_harmless_changes_pass():
    old = ["a", "b=", "*", "c="]
    assert still_takes(old, ["a=", "b=", "d=", "*", "c=", "e="])
    for broken in ("a b * c=", "b= a= * c=", "a * b= c=", "a b=", "a b= * c= e"):
        assert not still_takes(old, broken.split())


def test_everything_listed_is_still_offered_and_everything_offered_is_listed():
    offered = dict(library()) | dict(commands())
    listed = {name: rest for name, *rest in map(str.split, LISTING.read_text().splitlines())}
    assert not listed.keys() - offered.keys()
    assert not [name for name, old in listed.items() if not still_takes(old, offered[name])]
    assert not offered.keys() - listed.keys(), "list these, or make them private"


@pytest.mark.parametrize("name", PACKAGES)
def test_the_manual_shows_every_exported_name(name):
    docs = LISTING.parent.parent / "docs"
    manual = (docs / "library.md").read_text("utf-8").split("\n## ")
    heading = SECTIONS[name.rpartition(".")[2]]
    section = next(part for part in manual if part.startswith(heading))
    code = " ".join(re.findall(r"`[^`]+`", section.replace("```", "`")))
    assert not set(importlib.import_module(name).__all__) - set(re.findall(r"\w+", code))


def definitions(package):
    """Each exported function and class, and the methods and properties that a class adds."""
    for name in package.__all__:
        thing = getattr(package, name)
        if inspect.isfunction(inspect.unwrap(thing)) or inspect.isclass(thing):
            yield inspect.unwrap(thing)
        for kind in thing.__mro__ if inspect.isclass(thing) else ():
            for member, _ in members_of(kind) if kind.__module__.startswith("solvers") else ():
                found = vars(kind).get(member)
                for wrapped in ("fget", "func", "__func__"):
                    found = getattr(found, wrapped, found)
                inherited = any(member in vars(base) for base in kind.__mro__[1:])
                if inspect.isfunction(found) and not member.startswith("_") and not inherited:
                    yield found


def says_what_it_does(definition):
    """By its source, since Python makes up a docstring for a dataclass or a named tuple."""
    (node,) = ast.parse(textwrap.dedent(inspect.getsource(definition))).body
    return not (ast.get_docstring(node) or ">>>").startswith(">>>")


@pytest.mark.parametrize("name", PACKAGES)
def test_every_public_name_has_a_docstring_of_its_own(name):
    found = list(definitions(importlib.import_module(name)))
    assert found
    assert not [f"{d.__module__}:{d.__qualname__}" for d in found if not says_what_it_does(d)]


if __name__ == "__main__":
    for name, arguments in sorted([*library(), *commands()]):
        print(name, *arguments)
