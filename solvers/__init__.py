"""Everything in Frontier that thinks. Nothing here needs a display.

The public library is what `solvers`, `solvers.graph` and `solvers.ttr` list in `__all__`.
"""

from solvers.errors import BadInput, IllegalMove
from solvers.jobs import Limit

__all__ = ["BadInput", "IllegalMove", "Limit"]
