"""What the top bar and the playback bar say of the searches that are being watched."""

from game.maze.jobs import Jobs
from game.maze.wording import format_cost
from game.shell.controller import Status
from game.shell.playback import Readout, legend_for
from game.ui import theme
from solvers.wording import listed


def search_status(jobs: Jobs) -> Status:
    """Return the top bar's words while searches are being watched."""
    searches = jobs.watched
    step = jobs.step
    quickest = min(searches, key=len)
    if step < len(quickest):
        return Status("The race is on" if jobs.racing else "Searching", theme.ACCENT)
    if quickest.solution.path is None:
        return Status("The goal is walled off: blue is all that can be reached", theme.BAD)
    winners = [each.algorithm.title() for each in searches if len(each) == len(quickest)]
    cost = format_cost(quickest.solution.cost or 0)
    least = format_cost(searches[-1].solution.cost or 0)  # The heap comes last in a race.
    if not jobs.racing:
        words = f"{winners[0]} found a path that costs {cost}"
    elif cost != least and step >= len(searches[-1]):
        words = f"{winners[0]} visited fewest, but its path costs {cost}, not {least}"
    elif len(winners) > 1:
        words = f"{listed(winners)} tied"
    else:
        words = f"{winners[0]} won, by visiting fewest {'positions' if quickest.shots else 'cells'}"
    return Status(words, theme.BEST)


def search_readout(jobs: Jobs) -> Readout:
    """Return the playback bar's title and counters while searches are being watched."""
    step = jobs.step
    last = jobs.watched[-1]
    found = "none" if last.solution.cost is None else format_cost(last.solution.cost)
    cost = "…" if step < len(last) else found
    if jobs.racing:
        visited = sum(min(step, len(each)) for each in jobs.watched)
        counters = {"Positions" if last.shots else "Open cells": f"{last.positions:,}"}
        counters["All visits"] = f"{visited:,}"
        return Readout("The race", counters | {"Least cost": cost})
    counters = {"Visited": f"{step:,}", "Frontier": f"{last.frontier_size(step):,}"}
    return Readout(
        last.algorithm.title(), counters | {"Path cost": cost}, legend_for(last.is_optimal)
    )
