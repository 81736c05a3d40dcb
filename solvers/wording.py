"""Small pieces of English shared by hints, messages and screens."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "train"), counted(3, "more train")
    ('1 train', '3 more trains')
    """
    return f"{count:,} {noun}{'' if abs(count) == 1 else 's'}"


def sentence(clause: str) -> str:
    """
    >>> sentence("that route is taken")
    'That route is taken.'
    """
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith((".", "?")) else ".")


def listed(parts: Sequence[str]) -> str:
    """
    >>> listed(["a", "b", "c"])
    'a, b and c'
    """
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def number(value: float) -> str:
    """
    >>> number(0.1 + 0.2), number(7.0)
    ('0.3', '7')
    """
    return str(value) if isinstance(value, int) else f"{value:.12g}"


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%.

    >>> percent(0.997), percent(1), percent(0.001)
    ('99%', '100%', '1%')
    """
    return f"{share if share in (0, 1) else min(0.99, max(0.01, share)):.0%}"
