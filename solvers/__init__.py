"""Everything in Frontier that thinks. Nothing here needs a display.

The public library is what `solvers` and each of its packages list in `__all__`.
"""

from solvers.errors import BadInput, IllegalMove, LimitReached
from solvers.jobs import Limit

__all__ = ["BadInput", "IllegalMove", "Limit", "LimitReached"]
