"""The games as commands and the worker know them: how each is read, and who judges it."""

from game.coach.library.index import Kind
from game.graph.match import GraphMatch
from game.hex.judge import HexJudge
from game.hex.match import HexMatch
from game.lab.match import LabMatch
from game.maze.judge import MazeJudge
from game.maze.match import MazeMatch
from game.planks.judge import PlanksJudge
from game.planks.match import PlanksMatch
from game.spider.judge import SpiderJudge
from game.spider.match import SpiderMatch
from game.ttr.companion.judge import judge_for
from game.ttr.companion.match import read_setup
from game.ttr.match import TtrMatch
from solvers import hex, ttr

KINDS = {
    TtrMatch.game: Kind(
        "Ticket to Ride", "Ticket to Ride", read_setup, judge_for, tuple(ttr.Level)
    ),
    HexMatch.game: Kind("Hex", "Hex", HexMatch.from_setup, HexJudge, tuple(hex.Level)),
    MazeMatch.game: Kind("Heap Maze", "Maze", MazeMatch.from_setup, MazeJudge),
    SpiderMatch.game: Kind("Itsy-Bitsy Spider", "Spider", SpiderMatch.from_setup, SpiderJudge),
    PlanksMatch.game: Kind("Plank Swamp", "Planks", PlanksMatch.from_setup, PlanksJudge),
    GraphMatch.game: Kind("Graph", "Graph", GraphMatch.from_setup),
    LabMatch.game: Kind("Search", "Search", LabMatch.from_setup),
}
