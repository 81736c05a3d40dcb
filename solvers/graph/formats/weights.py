"""Choosing which column or attribute is an edge's weight, and parsing weights as numbers."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from solvers.errors import Ambiguous, BadInput, Question, quoted
from solvers.graph.formats.options import NO_WEIGHT
from solvers.headings import is_row_number, words_of
from solvers.notes import note
from solvers.wording import listed

MAX_WEIGHT = 10**15

NUMBER = re.compile(r"[+-]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
# An amount is a number as a person may write it, with marks between its digits and with a unit.
_AMOUNT = re.compile(
    r"([$€£¥]?) ?([+\-−]?(?:[0-9](?:[0-9.,'’]|\s(?=[0-9]{3}))*+|[.,][0-9]++)(?:[eE][+-]?[0-9]++)?)"
    r"\s?([$€£¥%]|[^\W\d_]{1,12}\.?|)"
)
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")  # 1.200: thousands, or decimals?
_NOT_PLAIN = re.compile(r"[^0-9.eE+\-\n]")
_ANY_GROUPED = re.compile(r"^[+-]?[1-9][0-9]{0,2}\.[0-9]{3}$", re.MULTILINE)
_UNITS = {"km", "m", "cm", "mi", "miles", "ft", "h", "hours", "min", "s", "sec", "ms"}
_MARKS = {"point": ".", "comma": ","}

WEIGHT_WORDS = frozenset(
    [
        "weight",
        "weights",
        "cost",
        "costs",
        "distance",
        "dist",
        "length",
        "len",
        "value",
        "w",
        "time",
        "duration",
        "price",
        "fare",
        "km",
        "miles",
        "metres",
        "meters",
        "minutes",
        "seconds",
        "hours",
    ]
)
# Words for numbers that tell edges apart, or place them, or colour them.
_OTHER_WORDS = {"id", "ids", "key", "index", "idx", "osmid", "fid", "color", "colour"}
_OTHER_WORDS |= {"x", "y", "z", "lat", "lon", "lng", "latitude", "longitude"}
_STYLE_WORDS = {"r", "g", "b", "size", "width"}  # any other column of numbers wins over these


def is_amount(text: str) -> bool:
    """Return whether the text is a number as a person may write it, perhaps with a unit.

    >>> [is_amount(text) for text in ("2,5", "9 km", "$3", "A1", "1st Avenue")]
    [True, True, True, False, False]
    """
    return _AMOUNT.fullmatch(text) is not None


def are_amounts(texts: Sequence[str]) -> bool:
    """Return whether most of the texts are numbers, so that any others must be mistakes."""
    return bool(texts) and 2 * sum(map(is_amount, texts)) > len(texts)


def is_named_as_weight(name: str) -> bool:
    """Return whether a heading holds a word such as "cost" or "distance"."""
    return not WEIGHT_WORDS.isdisjoint(words_of(name))


def choose_weight(values: Mapping[str, Iterable[str]], noun: str) -> str | None:
    """Return the name of the column or attribute that is the weight, or None.

    `values` has some values of each. One called `weight` wins. Failing that, it is the only one
    with a name such as `cost`, or else the only one of numbers. Raises `Ambiguous` if there are
    several. `noun` is "column" or "attribute".
    """
    filled = {name: list(filter(None, texts)) for name, texts in values.items()}
    numeric = [name for name, texts in filled.items() if are_amounts(texts)]
    plausible = [
        name
        for name in numeric
        if not is_row_number(name) and _OTHER_WORDS.isdisjoint(words_of(name))
    ]
    if noun == "attribute" or any(_STYLE_WORDS.isdisjoint(words_of(name)) for name in plausible):
        plausible = [name for name in plausible if _STYLE_WORDS.isdisjoint(words_of(name))]
    exact = [name for name in filled if words_of(name) == ["weight"] and filled[name]]
    # One that is named as a weight may hold a mistake, which must then be reported.
    named = [
        name for name in filled if is_named_as_weight(name) and any(map(is_amount, filled[name]))
    ]
    named = named or [name for name in filled if name.lower() in WEIGHT_WORDS and filled[name]]
    candidates = exact or named or plausible
    if len(candidates) > 1:
        names = listed([quoted(name) for name in candidates[:6]])
        raise Ambiguous(
            f"the {noun}s {names} could each be the weight",
            f"choose one with --weight NAME, or give --weight {NO_WEIGHT}",
            [weight_question(candidates)],
        )
    chosen = candidates[0] if candidates else None
    unused = [quoted(name) for name in plausible if name != chosen]
    if chosen and (unused or not exact):
        others = f", and not {listed(unused[:4])}" if unused else ""
        note(f"the weights are the {noun} {quoted(chosen)}{others}")
    elif not chosen and (named_numbers := [name for name in numeric if name.strip()]):
        note(f"the {noun} {quoted(named_numbers[0])} was not taken for the weight")
    return chosen


def check_units(cells: Iterable[str]) -> None:
    """Raise `BadInput` if these cells, from the column after the weights, are mixed units."""
    if len(units := set(cells) - {""}) > 1 and units <= _UNITS:
        raise BadInput(f"the weights are in {listed(sorted(units))}; write them all in one unit")


def weight_question(names: Iterable[str], likely: str | None = None) -> Question:
    """Return the question that asks which of these columns or attributes is the weight."""
    answers = {name: name for name in names} | {"None": NO_WEIGHT}
    return Question("weight", "Weight", answers, likely)


def parse_number(text: str, what: str) -> float:
    """Parse a plain number, as an `int` if it is whole. An error calls the number `what`.

    >>> parse_number("3.0", "weight"), parse_number("2.5", "weight")
    (3, 2.5)
    """
    if not NUMBER.fullmatch(text):
        raise BadInput(f"the {what} {quoted(text)} is not a number such as 3 or 2.5")
    value = float(text)
    if abs(value) > MAX_WEIGHT:
        raise BadInput(f"the {what} {quoted(text)} is beyond the limit of {MAX_WEIGHT:.0e}")
    return int(value) if value.is_integer() else value


class WeightParser:
    """Parses all of a file's weights together, since one alone may not show its decimal mark.

    `place_of` names the first line that holds a text. `decimal` is the mark that the user has
    named, if any. `comma_locale` says that the file comes from where a comma marks decimals, as
    semicolons between its cells show.
    """

    def __init__(
        self, place_of: Callable[[str], str], decimal: str | None, comma_locale: bool
    ) -> None:
        self._place_of = place_of
        self._comma_locale = comma_locale
        self._decimal = _MARKS[decimal] if decimal else None

    def parse(self, texts: Sequence[str], hand_typed: bool) -> dict[str, float]:
        """Return the number that each of these distinct texts stands for.

        Unless they may be `hand_typed`, a point is always a decimal point.
        """
        joined = "\n".join(texts)
        doubtful = self._decimal == "," or (hand_typed and _ANY_GROUPED.search(joined))
        plain = dict(zip(texts, texts, strict=True))
        if doubtful or _NOT_PLAIN.search(joined):
            plain = self._with_points(self._without_units(texts), hand_typed)
        numbers: dict[str, float] = {}
        for text, number in plain.items():
            try:
                numbers[text] = parse_number(number, "weight")
            except BadInput as error:
                cause = str(error).replace(quoted(number), quoted(text))
                raise BadInput(f"{self._place_of(text)}: {cause}") from None
        return numbers

    def _without_units(self, texts: Sequence[str]) -> dict[str, str]:
        """Return each text's number without its unit. Raises `BadInput` if the units differ."""
        numbers: dict[str, str] = {}
        units: dict[str, str] = {}  # each unit, and the first text that has it
        for text in texts:
            found = _AMOUNT.fullmatch(text)
            numbers[text] = re.sub(r"['’\s]", "", found[2]).replace("−", "-") if found else text
            if found and (unit := (found[1] + found[3]).rstrip(".")):
                units.setdefault(re.sub("(?<=...)s$", "", unit.casefold()), text)  # mins is min
        if len(units) > 1:
            one, other, *_ = units.values()
            raise BadInput(
                f"{self._place_of(other)}: the weights {quoted(one)} and {quoted(other)} are in"
                " different units; write them all in one"
            )
        for text in units.values():
            bare = sum(numbers[each] == each for each in texts)
            if bare:  # beside bare numbers, 1O is a typing error and 2k may be thousands
                numbers[text] = text
            else:
                note(f"weights such as {quoted(text)} count without their unit")
        return numbers

    def _with_points(self, numbers: dict[str, str], hand_typed: bool) -> dict[str, str]:
        """Return each number with a decimal point, and with no marks between its thousands."""
        # For "." and ",": whether it marks decimals, if some number in the file shows that.
        roles = {
            mark: role for number in numbers.values() for mark, role in _mark_roles(number).items()
        }
        three_digits = any(re.fullmatch("-?[0-9]{3}", number) for number in numbers.values())
        whole = any(re.fullmatch("-?[0-9]+", number) for number in numbers.values())
        plain = {}
        for text, number in numbers.items():
            marks = _mark_roles(number)
            if self._decimal:
                marks = {mark: mark == self._decimal for mark in ".,"}
            elif grouped := _GROUPED.fullmatch(number):
                mark = grouped[1]
                padded = number.endswith("0")
                if mark in roles:
                    marks = {mark: roles[mark]}
                elif self._is_decimal(mark, hand_typed, three_digits or (whole and padded), roles):
                    marks = {mark: True}
                    if hand_typed and (whole or mark == ","):
                        note(f'the "{mark}" in weights such as {quoted(text)} marks decimals')
                        roles[mark] = True
                else:
                    raise self._doubt(text, mark)
            resolved = _resolve_marks(number, marks)
            plain[text] = f"{text}?" if resolved is None else resolved  # `parse` refuses a "?"
        return plain

    def _is_decimal(
        self, mark: str, hand_typed: bool, beside_whole: bool, roles: dict[str, bool]
    ) -> bool:
        """Return whether a mark before three digits can only be a decimal mark."""
        if mark == ",":
            return self._comma_locale and not beside_whole
        return not hand_typed or not (self._comma_locale or beside_whole or roles.get(","))

    def _doubt(self, text: str, mark: str) -> Ambiguous:
        """Return the error for a weight whose mark could separate decimals or thousands."""
        thousands, decimals = sorted(_MARKS, key=lambda name: _MARKS[name] == mark)
        answers = {"Decimals": decimals, "Thousands": thousands}
        cause = f'the "{mark}" in {quoted(text)} could mark decimals or thousands'
        return Ambiguous(
            f"{self._place_of(text)}: {cause}",
            "name the decimal mark with --decimal point or --decimal comma",
            [Question("decimal", f"The “{mark}” marks", answers)],
        )


def _resolve_marks(number: str, marks: dict[str, bool]) -> str | None:
    """Return the number with its decimal mark as a point, and without its marks of thousands.

    `marks` says of each mark whether it is the decimal one. The result is None if a mark of
    thousands is not followed by exactly three digits.
    """
    for mark, is_decimal in sorted(marks.items(), key=lambda pair: pair[1]):
        if not is_decimal and re.search(rf"\{mark}(?![0-9]{{3}}(?![0-9]))", number):
            return None
        number = number.replace(mark, "." if is_decimal else "")
    return number


def _mark_roles(number: str) -> dict[str, bool]:
    """Return whether each mark in a number is its decimal mark, where the number alone shows it.

    >>> _mark_roles("1.200,5"), _mark_roles("1,200,000"), _mark_roles("2.5"), _mark_roles("1.200")
    ({'.': False, ',': True}, {',': False}, {'.': True}, {})
    """
    marks = re.findall("[.,]", number)
    if _GROUPED.fullmatch(number):
        return {}
    return {mark: mark == marks[-1] and marks.count(mark) == 1 for mark in marks}
