"""Small games whose mistakes are known."""

from game.coach.reviewing import moves_to_grade, reviewing
from game.hex.match import HexMatch, Player, Setup
from game.shell.storage import saves
from solvers.hex import Place, cell_named
from solvers.jobs import finish

# On 4x4 only the short diagonal wins, so a1 throws the game away.
THROWN = ["a1", "c2", "a2", "a3", "b1", "b3", "c1", "d2"]


def hex_game(names=THROWN, size=4, black="Ann", white=Player("Bo")):  # noqa: B008
    match = HexMatch(Setup(Player(black), white, size))
    for name in names:
        match.play(Place(match.state.to_move, cell_named(name)))
    return match


def reviewed(judge, depth=0.2):
    nodes = judge.decisions(judge.main_line())
    verdicts = finish(reviewing(moves_to_grade(judge, nodes), 1e6, depth=depth)).verdicts
    for node, verdict in zip(nodes, verdicts, strict=True):
        node.verdict = verdict
    return nodes


def store(match, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(saves.write_save(saves.snapshot(match)))
    return path
