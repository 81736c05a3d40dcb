"""The drawings of the spider, and of the ladders, holes and pipes in its box.

Each lies around the origin, in the units of the view from above, where a chamber is 100 wide.
"""

from functools import cache

from game.ui.layout import Box
from game.ui.shapes import Shape, circle, ellipse, line, path, polygon, rect

HOLE, SILK = "#20140A", "#FFFFFF"
CASING = "#4A3000"  # the outline of anything gold, which the yellow floor would swallow
BRICKS = "#7A3B2B", "#864633", "#6F3426", "#804030"
VIEW = Box(-50, -50, 100, 100)
_LEG, _BODY, _HEAD = "#241A3D", "#4A2C7C", "#63399E"
_STEEL = "#7C8794", "#AEB8C4", "#DDE3EA"
# The knee and the foot of each leg on one side.
_LEGS = ((20, 20), (36, 17)), ((9, 28), (22, 38)), ((-6, 30), (-2, 43)), ((-22, 24), (-24, 39))

HOLE_MARK = circle((0, 0), 32, fill="#A97C22") + circle((0, 0), 29, fill="#4A3012")
HOLE_MARK += circle((0, 3.5), 24, fill=HOLE)

DRAIN = circle((0, 0), 30, fill=_STEEL[0]) + circle((0, 0), 24, fill="#39414D")
DRAIN += path("M-12 -19v38M0 -23v46M12 -19v38", stroke=_STEEL[1], width=5)

SPOUT = (
    circle((0, 0), 36, fill=_STEEL[0])
    + circle((0, 0), 32, fill=_STEEL[2])
    + circle((0, 0), 25, fill="#1C4E8C")
    + path("M0 -17Q13 0 11 7A11.5 11.5 0 0 1 -11 7Q-13 0 0 -17z", fill="#9FDCFF")
)

RAINDROP = path("M0 -40Q26 4 22 18A23 23 0 0 1 -22 18Q-26 4 0 -40z", fill="#A9DBFFD0")


@cache
def ladder(sunlit: bool) -> Shape:
    """Return the drawing of a ladder, which widens as it comes up toward the eye."""
    glow = "".join(circle((0, 0), r, fill="#FFFFFF30") for r in range(46, 22, -3)) if sunlit else ""
    rungs = "".join(f"M{-half} {y}H{half}" for y, half in ((-19, 15), (-6, 14), (7, 13), (19, 12)))
    rails = "M-16 -29L-11.5 28M16 -29L11.5 28"
    if not sunlit:
        glow = path(rungs + rails, stroke="#F3E3BE", width=8)
    return (
        glow + path(rungs, stroke="#96602A", width=3.6) + path(rails, stroke="#74461A", width=4.6)
    )


@cache
def spider(stride: int = 0, happy: bool = False) -> Shape:
    """Return the drawing of the spider, facing east. `stride` is -1, 0 or 1."""
    legs = ""
    for side in (-1, 1):
        for index, ((knee_x, knee_y), (x, y)) in enumerate(_LEGS):
            swing = 6 * stride * side * (1 if index % 2 else -1)
            legs += f"M4 0Q{knee_x + swing / 2 - 8} {knee_y * side * 1.15} {x + swing} {y * side}"
    shape = path(legs, stroke="#FFF6DC", width=7) + path(legs, stroke=_LEG, width=4.6)
    shape += ellipse((-12, 0), 22, 19, fill=_BODY, stroke="#FFF6DC", width=1.4)
    shape += polygon([(-26, 0), (-16, -6.5), (-6, 0), (-16, 6.5)], fill="#FF7FB0")
    shape += circle((13, 0), 14.5, fill=_HEAD, stroke=_LEG, width=1.2)
    for y in (-6, 6):
        shape += circle((10, y), 5.8, fill=SILK) + circle((11.5, y * 0.85), 2.8, fill=_LEG)
    if happy:
        return shape + path("M18 -7Q30 0 18 7z", fill="#FF7FB0", stroke=_LEG, width=1.4)
    return shape + path("M20 -4.5Q24 0 20 4.5", stroke=_LEG, width=1.6)


def pipe(width: float, height: float, collar: bool) -> Shape:
    """Return the drawing of an upright pipe from the origin down, with any collar at its foot."""
    shape = rect(Box(-width / 2, 0, width, height), fill=_STEEL[0])
    shape += rect(Box(-width * 0.34, 0, width * 0.52, height), fill=_STEEL[1])
    shape += line(
        [(-width * 0.14, 0), (-width * 0.14, height - 4)], stroke=_STEEL[2], width=width / 6
    )
    if collar:
        shape += rect(Box(-width * 0.68, height - 16, width * 1.36, 13), 4, fill="#8F9BA8")
    return shape
