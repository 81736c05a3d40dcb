"""Small pieces of English shared by hints, messages and screens."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """Return a count followed by its noun, with an "s" unless the count is one.

    >>> counted(1, "train"), counted(3, "more train")
    ('1 train', '3 more trains')
    """
    return f"{count:,} {noun}{'' if abs(count) == 1 else 's'}"


def sentence(clause: str) -> str:
    """Turn a clause into a sentence, with a capital letter and a full stop.

    >>> sentence("that route is taken")
    'That route is taken.'
    """
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith((".", "?")) else ".")


def listed(parts: Sequence[str]) -> str:
    """Join the parts as an English list, with commas and a final "and".

    >>> listed(["a", "b", "c"])
    'a, b and c'
    """
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def number(value: float) -> str:
    """Format a number to 12 significant digits, which hides rounding errors and a final ".0".

    >>> number(0.1 + 0.2), number(7.0)
    ('0.3', '7')
    """
    return str(value) if isinstance(value, int) else f"{value:.12g}"


def percent(share: float) -> str:
    """Format a share as a whole percentage, never rounding it to 0% or to 100%.

    >>> percent(0.997), percent(1), percent(0.001)
    ('99%', '100%', '1%')
    """
    if share not in (0, 1):
        share = min(0.99, max(0.01, share))
    return f"{share:.0%}"
