"""Showing the costs of a search to people, and comparing costs that have been printed."""

from functools import lru_cache
from math import inf, isclose, isnan

from solvers.search.problem import SLACK

# A trace may have been printed with three decimals, or with six digits.
PRECISION = 2e-3
RELATIVE_PRECISION = 1e-5
_LEAST_SHOWN = 0.01  # the smallest number that two decimals can show


@lru_cache(maxsize=4096)  # a frame writes hundreds, and mostly those of the last frame
def amount(value: float) -> str:
    """Format a cost briefly: to two decimals, or to three digits if it is tiny or huge.

    A cost below 1e-9 is taken for a rounding error, and shown as 0. NaN stands for not known.

    >>> amount(12.0), amount(2 ** 0.5), amount(-0.0001), amount(float("inf"))
    ('12', '1.41', '-0.0001', '∞')
    """
    if isnan(value):
        return "?"
    if value == inf:
        return "∞"
    if _LEAST_SHOWN <= abs(value) < 1e12 or abs(value) < 1e-9:
        rounded = round(value, 2) + 0  # adding 0 turns -0.0 into 0.0
        return f"{rounded:.2f}".rstrip("0").rstrip(".")
    return f"{value:.3g}"


def amounts_apart(a: float, b: float) -> tuple[str, str]:
    """Format two costs that are compared, with more digits if they would only look equal.

    >>> amounts_apart(1.001, 1.002), amounts_apart(0.1 + 0.2, 0.3)
    (('1.001', '1.002'), ('0.3', '0.3'))
    """
    if amount(a) != amount(b) or a == b or isnan(a) or abs(a - b) <= SLACK:
        return amount(a), amount(b)
    longer = ((f"{a:.{digits}g}", f"{b:.{digits}g}") for digits in range(4, 18))
    return next(pair for pair in longer if pair[0] != pair[1])


def is_close(a: float, b: float) -> bool:
    """Return whether two costs are equal, as far as a printed trace can show."""
    return isclose(a, b, rel_tol=RELATIVE_PRECISION, abs_tol=PRECISION)
