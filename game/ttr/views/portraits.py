"""How Ticket to Ride's characters look."""

from game.players.views.portraits import (
    BLACK_HAIR,
    BROWN_HAIR,
    GREY_HAIR,
    RED_HAIR,
    SKINS,
    Feature,
    Hair,
    Hat,
    Portrait,
)

PORTRAITS = {
    "tourist": Portrait(
        "#7CC6F2", "#3FA56B", SKINS[0], Hair.LONG, RED_HAIR, features=(Feature.FRECKLES,)
    ),
    "porter": Portrait(
        "#F2C96B", "#C2452F", SKINS[3], Hair.SHORT, BLACK_HAIR, Hat.PILLBOX, "#C2452F"
    ),
    "collector": Portrait(
        "#C9A6F0", "#5F3A9B", SKINS[1], Hair.BOB, BROWN_HAIR, features=(Feature.GLASSES,)
    ),
    "express": Portrait(
        "#FF9E8A", "#2F62C8", SKINS[2], Hair.LONG, BLACK_HAIR, Hat.PEAKED, "#2F62C8"
    ),
    "bandit": Portrait(
        "#E8B27D",
        "#6B4423",
        SKINS[0],
        Hair.SHORT,
        BROWN_HAIR,
        Hat.BRIMMED,
        "#4A3B33",
        (Feature.MASK, Feature.MOUSTACHE),
    ),
    "surveyor": Portrait(
        "#8FD9B6", "#D98B28", SKINS[4], Hair.LONG, BLACK_HAIR, Hat.BRIMMED, "#B98544"
    ),
    "baron": Portrait(
        "#A9B5C8",
        "#26202C",
        SKINS[0],
        Hair.SHORT,
        GREY_HAIR,
        Hat.TOP,
        "#26202C",
        (Feature.GLASSES, Feature.MOUSTACHE),
    ),
    "advisor": Portrait(
        "#FFC53D", "#1F3F7A", SKINS[1], Hair.BUN, GREY_HAIR, features=(Feature.GLASSES,)
    ),
}
