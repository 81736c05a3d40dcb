"""Ticket to Ride in the window: its help, its card on the menu, and its scenes."""

from typing import Any

from game.shell.scene import App, Game, MenuLink, Scene, Screens
from game.ttr.learn.contents import ContentsScene
from game.ttr.learn.puzzle import PuzzleMatch
from game.ttr.learn.scenes import GuideScene, PuzzleScene
from game.ttr.match import SeatedMatch
from game.ttr.scene import CompanionScene, TtrScene
from game.ttr.setup import NewGame, start_guided_game
from game.ttr.views.diagram import TtrDiagram
from game.ttr.views.portraits import PORTRAITS
from game.ttr.views.preview import Preview
from game.ttr.views.rulebook import help_for
from solvers.ttr import load_board
from solvers.ttr.course.puzzles import Puzzle

_INTRODUCTION = (
    "Each ticket names two cities. Join them with your own routes to score its points, or lose as "
    "many. Long routes score most, and the last round begins when someone runs low on trains.",
    "First tick the tickets that you keep. Then, each turn, either take two cards from the row "
    "below the map, or click a route and pay for it with cards of its colour.",
    "Point at a ticket to see a way between its cities. If you are stuck, Hint suggests a move and "
    "says why.",
)
_KEYS = {
    "1 to 6": "Take a card, or tick a ticket",
    "D": "Draw from the deck",
    "T": "Draw tickets",
    "S": "Build a station",
    "Arrows, Enter": "Choose a route, claim it",
    "C": "Choose cities instead",
    "H, P": "Hint, play the hint",
    "W": "Watch the hint, or a ticket",
    "Space": "Hurry the computer’s turns",
    "V, R": "At the end: review, rematch",
}
_COMPANION_KEYS = {
    "1 to 5": "A face-up card was taken",
    "R O Y G B P W K L": "A colour, when one is asked for",
    "D, Shift+D": "Two from the deck, or one",
    "Shift+colour": "You drew that from the deck",
    "A": "A route, by its label",
    "S": "A station, by its label",
    "T": "Tickets were drawn",
    "N": "A turn that you missed",
    "L, E, F": "The log, correct, score",
    "H, P, W": "Hint, enter it, watch it",
}


def _scene_of(app: App, game: Game, match: SeatedMatch[Any, Any]) -> Scene:
    """Return the scene for a match, played here or in the companion, with its map's help."""
    game = game.with_screens(rules=help_for(match.board))
    if match.setup.companion:
        return CompanionScene(app, game.with_screens(keys=_COMPANION_KEYS), match)
    return (GuideScene if match.setup.guided else TtrScene)(app, game, match)


def _first_scene(
    app: App, game: Game, course: bool = False, puzzle: Puzzle | None = None, **options: Any
) -> Scene:
    """Return the scene of a puzzle, the list of puzzles, or else the set-up of a new game."""
    if puzzle:
        return PuzzleScene(app, game, PuzzleMatch(puzzle))
    return ContentsScene(app, game) if course else NewGame(app, game, **options)


_LEARN = MenuLink("Learn to play", "graduation-cap", start_guided_game)
_PUZZLES = MenuLink("Puzzles", "target", lambda app, game: app.start(game, course=True))


SCREENS = Screens(
    icon="train-front",
    tagline="Claim railways across the map, and join your cities before your rivals cut you off.",
    badge="2 to 5 players",
    introduction=_INTRODUCTION,
    rules=help_for(load_board()),
    keys=_KEYS,
    preview=Preview,
    start=_first_scene,
    lessons=_LEARN,
    links=(_LEARN, _PUZZLES),
    scene=_scene_of,
    diagram=TtrDiagram,
    portraits=PORTRAITS,
)
