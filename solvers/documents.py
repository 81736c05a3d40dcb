"""Reading JSON that people have typed: lenient about its form, exact about where a mistake is."""

import difflib
import json
import re
from itertools import islice
from typing import Any, TypeVar

import msgspec

from solvers.errors import BadInput, printable, quoted

MAX_NESTING = 20
MAX_VALUES = 5_000_000
_TOO_DEEP = f"JSON is nested deeper than the limit of {MAX_NESTING}"
_LONGEST_CAUSE = 120
_MAX_EXACT_FLOAT = 2**53  # beyond this, a float may not be the whole number that was written
_MISSPELLING_SIMILARITY = 0.85  # how like a missing field an unknown one must be, from 0 to 1
_MAX_FIELDS_COMPARED = 200  # of one object, in the search for a misspelling
# How a message names each of msgspec's types.
_TYPE_NAMES = {
    "object": "{names: values}",
    "array": "a [list]",
    "int": "a whole number",
    "str": "text",
}

T = TypeVar("T")


def parse_json(text: str) -> Any:
    """Parse JSON, with every key put in lower case and every whole number made an `int`.

    >>> parse_json('{"Seat": 1.0}')
    {'seat': 1}
    """
    if not text.strip():
        raise BadInput("it is empty, but should hold JSON")
    if text.count(",") >= MAX_VALUES:
        raise BadInput(f"it holds more than the limit of {MAX_VALUES:,} values")
    try:
        value = json.loads(
            text.replace("\xa0", " "), object_pairs_hook=_lower_keys, parse_float=_int_if_whole
        )
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        cause = cause[0].lower() + cause[1:]
        before, after = text[: error.pos], text[error.pos :]
        if before.rstrip().endswith(",") and after.startswith(("]", "}")):
            cause = "a comma stands before the closing bracket"
        raise BadInput(f"broken JSON at {line}column {error.colno}: {cause}") from None
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    except BadInput:
        raise
    except ValueError:  # Python refuses to read integers of thousands of digits
        raise BadInput("a number is far too long") from None
    _check_nesting(value)
    return value


def convert(value: Any, shape: type[T]) -> T:
    """Convert a parsed JSON value to a type such as a `msgspec.Struct`, or raise `BadInput`.

    The message names the field.
    """
    # A program may give a value that has not been through `parse_json`.
    if isinstance(value, dict) and hasattr(shape, "__struct_fields__"):
        value = _lower_keys([(str(key), each) for key, each in value.items()])
    _refuse_misspellings(value, shape)
    try:
        return _convert_leniently(value, shape)
    except msgspec.ValidationError as error:
        cause, _, field = str(error).replace("`", "").partition(" - at $")
        cause = re.sub("^Object missing required field (.*)", r'the field "\1" is missing', cause)
        for word, plain in _TYPE_NAMES.items():
            cause = re.sub(rf"(?<=[Ee]xpected ){word}\b|(?<=got ){word}\b", plain, cause)
        cause = cause.replace(" | null", "")
        if len(cause) > _LONGEST_CAUSE:  # it may quote the whole of a wrong value
            cause = cause[:_LONGEST_CAUSE] + "..."
        place = f"{field.lstrip('.').replace('[...]', '')}: " if field else ""
        raise BadInput(printable(place + cause[0].lower() + cause[1:])) from None
    except UnicodeError:
        raise BadInput("a string holds half of a Unicode surrogate pair") from None


def _lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the pairs as a dict with lower-case keys. Raises `BadInput` if a key repeats."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if name in fields:
            raise BadInput(f"{quoted(key)} stands twice in one object")
        fields[name] = value
    return fields


def _check_nesting(value: Any) -> None:
    """Raise `BadInput` if lists and dicts are nested deeper than `MAX_NESTING`."""
    level: list[Any] = [[value]]
    for _ in range(MAX_NESTING + 1):
        groups = (each.values() if type(each) is dict else each for each in level)
        level = [child for group in groups for child in group if type(child) in (dict, list)]
    if level:
        raise BadInput(_TOO_DEEP)


def _int_if_whole(number: str | float) -> float:
    """Return a number as an `int` if it is whole, since spreadsheets write the count 3 as 3.0."""
    value = float(number)
    return int(value) if value.is_integer() and abs(value) <= _MAX_EXACT_FLOAT else value


def _convert_leniently(value: Any, shape: type[T]) -> T:
    """Call `msgspec.convert`, and try again with 3.0 turned into 3 if it refuses a float."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        if "got `float`" not in str(error):
            raise
    return msgspec.convert(_with_whole_numbers(value), shape)


def _with_whole_numbers(value: Any, depth: int = MAX_NESTING) -> Any:
    """Return a copy of a nested value in which every whole float has become an `int`."""
    if isinstance(value, dict) and depth:
        return {key: _with_whole_numbers(each, depth - 1) for key, each in value.items()}
    if isinstance(value, list | tuple) and depth:
        return [_with_whole_numbers(each, depth - 1) for each in value]
    return _int_if_whole(value) if isinstance(value, float) else value


def _refuse_misspellings(value: Any, shape: type) -> None:
    """Raise `BadInput` for an unknown field that looks like a misspelling of a missing one.

    Other unknown fields are ignored, but "hnad" must not quietly leave the hand unknown.
    """
    if not isinstance(value, dict):
        return
    fields: tuple[str, ...] = getattr(shape, "__struct_encode_fields__", ())
    absent = [field for field in fields if field not in value]
    for key in islice(value, _MAX_FIELDS_COMPARED):
        if key not in fields:
            shuffled = [field for field in absent if sorted(field) == sorted(key)]
            similar = shuffled or difflib.get_close_matches(key, absent, 1, _MISSPELLING_SIMILARITY)
            if similar:
                raise BadInput(f'unknown field {quoted(key)}; did you mean "{similar[0]}"?')
