"""JSON documents typed by people: lenient about form, exact about where a mistake is."""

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
_EXACT = 2**53  # beyond this, a float may not be the whole number that was written
_MISSPELLING = 0.85  # how alike an unknown field must be to a missing one to count as a slip
_MAX_COMPARED = 200  # fields of one object
_KINDS = {"object": "{names: values}", "array": "a [list]", "int": "a whole number", "str": "text"}

T = TypeVar("T")


def parse_json(text: str) -> Any:
    """The JSON value in `text`, with every key in lower case and every whole number an `int`.

    >>> parse_json('{"Seat": 1.0}')
    {'seat': 1}
    """
    if not text.strip():
        raise BadInput("it is empty, but should hold JSON")
    if text.count(",") >= MAX_VALUES:
        raise BadInput(f"it holds more than the limit of {MAX_VALUES:,} values")
    try:
        value = json.loads(
            text.replace("\xa0", " "), object_pairs_hook=_lower_keys, parse_float=_whole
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
    """Check a parsed value against a `msgspec.Struct`. Errors name the field."""
    # A program may give a value that has not been through `parse_json`.
    if isinstance(value, dict) and hasattr(shape, "__struct_fields__"):
        value = _lower_keys([(str(key), each) for key, each in value.items()])
    _refuse_misspellings(value, shape)
    try:
        return _converted(value, shape)
    except msgspec.ValidationError as error:
        cause, _, field = str(error).replace("`", "").partition(" - at $")
        cause = re.sub("^Object missing required field (.*)", r'the field "\1" is missing', cause)
        for word, plain in _KINDS.items():
            cause = re.sub(rf"(?<=[Ee]xpected ){word}\b|(?<=got ){word}\b", plain, cause)
        cause = cause.replace(" | null", "")
        if len(cause) > _LONGEST_CAUSE:  # it may quote the whole of a wrong value
            cause = cause[:_LONGEST_CAUSE] + "..."
        place = f"{field.lstrip('.').replace('[...]', '')}: " if field else ""
        raise BadInput(printable(place + cause[0].lower() + cause[1:])) from None
    except UnicodeError:
        raise BadInput("a string holds half of a Unicode surrogate pair") from None


def _lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if name in fields:
            raise BadInput(f"{quoted(key)} stands twice in one object")
        fields[name] = value
    return fields


def _check_nesting(value: Any) -> None:
    level: list[Any] = [[value]]
    for _ in range(MAX_NESTING + 1):
        groups = (each.values() if type(each) is dict else each for each in level)
        level = [child for group in groups for child in group if type(child) in (dict, list)]
    if level:
        raise BadInput(_TOO_DEEP)


def _whole(number: str | float) -> float:
    """3.0 is 3, since spreadsheets and data frames write counts so."""
    value = float(number)
    return int(value) if value.is_integer() and abs(value) <= _EXACT else value


def _converted(value: Any, shape: type[T]) -> T:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        if "got `float`" not in str(error):
            raise
    return msgspec.convert(_with_whole_numbers(value), shape)


def _with_whole_numbers(value: Any, depth: int = MAX_NESTING) -> Any:
    if isinstance(value, dict) and depth:
        return {key: _with_whole_numbers(each, depth - 1) for key, each in value.items()}
    if isinstance(value, list | tuple) and depth:
        return [_with_whole_numbers(each, depth - 1) for each in value]
    return _whole(value) if isinstance(value, float) else value


def _refuse_misspellings(value: Any, shape: type) -> None:
    """Unknown fields are ignored, but "hnad" must not quietly become an unknown hand."""
    if not isinstance(value, dict):
        return
    fields: tuple[str, ...] = getattr(shape, "__struct_encode_fields__", ())
    absent = [field for field in fields if field not in value]
    for key in islice(value, _MAX_COMPARED):
        if key not in fields:
            shuffled = [field for field in absent if sorted(field) == sorted(key)]
            for meant in shuffled or difflib.get_close_matches(key, absent, 1, _MISSPELLING):
                raise BadInput(f'unknown field {quoted(key)}; did you mean "{meant}"?')
