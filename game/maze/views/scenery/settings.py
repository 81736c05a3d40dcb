"""The four settings of the maze's scenery, one for each pack of levels."""

from enum import Enum, auto
from typing import NamedTuple

from game.ui.theme import Colour


class Season(Enum):
    """What grows on the hedges, and what lies about on the ground."""

    SUMMER = auto()
    AUTUMN = auto()
    WINTER = auto()
    NIGHT = auto()


class Setting(NamedTuple):
    """The colours of one setting."""

    season: Season
    lawn: Colour  # around the maze
    tuft: Colour
    path: Colour
    grit: tuple[Colour, Colour]  # the path's darker and lighter specks
    footprint: Colour
    leaves: tuple[Colour, Colour, Colour]  # a hedge's top, and its lighter leaves
    hedge_side: Colour
    stones: tuple[Colour, Colour, Colour]
    mortar: Colour
    stone_side: Colour
    moss: Colour
    water: Colour
    bank: Colour  # the rim of a puddle


SETTINGS = (
    Setting(
        Season.SUMMER,
        lawn="#47823F",
        tuft="#5FA051",
        path="#E4D1A2",
        grit=("#C9B17C", "#F3E6C3"),
        footprint="#A08654",
        leaves=("#368339", "#449A46", "#5BB056"),
        hedge_side="#205A29",
        stones=("#9CA4AE", "#AAB1BA", "#B8BEC6"),
        mortar="#7D8692",
        stone_side="#5F6875",
        moss="#7FA36B",
        water="#6FAECB",
        bank="#B79F69",
    ),
    Setting(
        Season.AUTUMN,
        lawn="#77772F",
        tuft="#A39A40",
        path="#E3C79A",
        grit=("#C4A06C", "#F1DFBB"),
        footprint="#96703F",
        leaves=("#B4561E", "#CF7326", "#E39A35"),
        hedge_side="#6E3015",
        stones=("#A79C8E", "#B5AB9D", "#C3BAAD"),
        mortar="#857A6C",
        stone_side="#655B50",
        moss="#9A9A4A",
        water="#6AA0B5",
        bank="#A67F4C",
    ),
    Setting(
        Season.WINTER,
        lawn="#C5D6E6",
        tuft="#9DB5CC",
        path="#EAF1F8",
        grit=("#CFDDEB", "#FFFFFF"),
        footprint="#93A9C1",
        leaves=("#1F5A4A", "#2A6E58", "#3A8268"),
        hedge_side="#123A31",
        stones=("#75839A", "#8391A6", "#929FB2"),
        mortar="#59667C",
        stone_side="#434E62",
        moss="#F4F8FC",
        water="#7DB9E0",
        bank="#BBD2E6",
    ),
    Setting(
        Season.NIGHT,
        lawn="#16233A",
        tuft="#27405C",
        path="#77809F",
        grit=("#636B8A", "#8F98B5"),
        footprint="#444B68",
        leaves=("#1B5257", "#236668", "#2F7F7A"),
        hedge_side="#0E2F38",
        stones=("#474A6B", "#525679", "#5E6388"),
        mortar="#32344F",
        stone_side="#22233A",
        moss="#3A7468",
        water="#3C6DB5",
        bank="#565E7E",
    ),
)
