"""How Hex's characters look."""

from game.players.views.portraits import (
    BLACK_HAIR,
    BROWN_HAIR,
    FAIR_HAIR,
    GREY_HAIR,
    RED_HAIR,
    SKINS,
    Feature,
    Hair,
    Hat,
    Portrait,
)

PORTRAITS = {
    "doodler": Portrait(
        "#FFD1E3", "#F2B632", SKINS[0], Hair.BUNCHES, RED_HAIR, features=(Feature.FRECKLES,)
    ),
    "sprinter": Portrait(
        "#9ADBF0", "#E0524A", SKINS[4], Hair.CURLS, BLACK_HAIR, Hat.HEADBAND, "#FFFFFF"
    ),
    "goalkeeper": Portrait(
        "#B7E39A", "#F08F35", SKINS[1], Hair.SHORT, BROWN_HAIR, Hat.BEANIE, "#2F62C8"
    ),
    "gardener": Portrait(
        "#8FD9B6", "#3C7D45", SKINS[2], Hair.BOB, GREY_HAIR, Hat.BRIMMED, "#E8C872"
    ),
    "scout": Portrait(
        "#F2C96B", "#6B7A3A", SKINS[0], Hair.BUNCHES, FAIR_HAIR, Hat.PILLBOX, "#6B7A3A"
    ),
    "rambler": Portrait(
        "#F4B6A6", "#0B7285", SKINS[1], Hair.LONG, BROWN_HAIR, Hat.BEANIE, "#B85410"
    ),
    "guard": Portrait(
        "#A9C3F0",
        "#B3261E",
        SKINS[3],
        Hair.SHORT,
        BLACK_HAIR,
        Hat.HELMET,
        "#B8C0CC",
        (Feature.MOUSTACHE,),
    ),
    "gambler": Portrait("#FF9E8A", "#1E5C46", SKINS[1], Hair.LONG, BLACK_HAIR, Hat.TOP, "#1E5C46"),
    "mason": Portrait(
        "#D9C2A6",
        "#44618F",
        SKINS[0],
        Hair.SHORT,
        RED_HAIR,
        Hat.HELMET,
        "#F5C542",
        (Feature.BEARD,),
    ),
    "beekeeper": Portrait(
        "#FFD466", "#E9E2CF", SKINS[4], Hair.BOB, BLACK_HAIR, Hat.BRIMMED, "#F6F1E4"
    ),
    "fencer": Portrait("#C9A6F0", "#DDE3EC", SKINS[2], Hair.BUN, BROWN_HAIR),
    "detective": Portrait(
        "#A9B5C8",
        "#A9824D",
        SKINS[0],
        Hair.SHORT,
        BLACK_HAIR,
        Hat.BRIMMED,
        "#6E5A44",
        (Feature.MOUSTACHE,),
    ),
    "navigator": Portrait(
        "#7CC6F2", "#14606E", SKINS[3], Hair.LONG, BLACK_HAIR, Hat.HEADBAND, "#E0524A"
    ),
    "architect": Portrait(
        "#F0B8A0", "#26202C", SKINS[1], Hair.BOB, BLACK_HAIR, features=(Feature.GLASSES,)
    ),
    "captain": Portrait(
        "#6FB7C9",
        "#1F3F7A",
        SKINS[2],
        Hair.SHORT,
        GREY_HAIR,
        Hat.PEAKED,
        "#F6F1E4",
        (Feature.BEARD,),
    ),
    "professor": Portrait(
        "#B7C98F",
        "#6B2437",
        SKINS[4],
        Hair.BALD,
        GREY_HAIR,
        Hat.MORTARBOARD,
        "#33303D",
        (Feature.GLASSES,),
    ),
    "oracle": Portrait(
        "#5B4BA8", "#F5C542", SKINS[1], Hair.LONG, GREY_HAIR, Hat.HEADBAND, "#F5C542"
    ),
}
