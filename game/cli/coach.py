"""`frontier games` and `frontier review`."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import click

from game.cli.common import (
    announce_compiling,
    json_option,
    print_json,
    print_table,
    seconds_option,
    seed_option,
    seedless_options,
    with_progress,
)
from game.folders import folder_of
from game.progress_line import working
from solvers.errors import BadInput, printable
from solvers.files import about_file, beginning, read_bytes, source_name
from solvers.jobs import Work, relay
from solvers.notes import note
from solvers.wording import percent

if TYPE_CHECKING:
    from game.coach.judge import AnyJudge


@click.command()
@seedless_options
def games(as_json: bool) -> None:
    """List everyone's saved games, the newest first."""
    from game.coach.library.index import indexing, listing
    from game.players.people import People

    known = []
    for person in People(note).present:
        folder = folder_of(person.id)
        entries = listing(folder)
        if not all(entry.info for entry in entries):
            from game.catalogue import all_games

            entries = with_progress(relay(indexing(folder, all_games()), _work_in))
        known += [(entry, entry.info, person.name) for entry in entries if entry.info]
    known.sort(key=lambda row: row[0].stamp[0], reverse=True)
    if as_json:
        rows = [
            {
                "file": entry.file,
                "game": info.game or None,
                "summary": f"Damaged: {info.damage}" if info.damage else info.summary,
                "moves": info.moves,
                "finished": bool(info.result),
                "name": info.label or None,
                "result": info.result or None,
                "damaged": bool(info.damage),
                "player": player,
                "help": info.assists,
            }
            for entry, info, player in known
        ]
        print_json({"games": rows})
    elif known:
        table = [
            (
                time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.date)),
                info.game,
                info.moves,
                "Damaged" if info.damage else info.label or info.summary,
                info.result,
                entry.file,
            )
            for entry, info, _ in known
        ]
        print_table(("Date", "Game", "Moves", "Summary", "Result", "File"), table)
    else:
        print("No game has been saved yet.")


@click.command()
@click.argument("file")
@seconds_option
@seed_option
@json_option
def review(file: str, seconds: float | None, seed: int | None, as_json: bool) -> None:
    """Grade each move of a Ticket to Ride save, or of a Hex save or record.

    The seconds are for the whole game. The file is left as it is.
    """
    from game.coach.reviewing import DEFAULT_SECONDS, moves_to_grade, reviewing
    from game.coach.totals import totals_by_seat

    judge = _judge_for(file)
    line = judge.main_line()
    if not (nodes := judge.decisions(line)):
        raise BadInput(f"{source_name(file)}: it holds no move that can be reviewed")
    announce_compiling(judge.kernels or "")
    seconds = seconds or DEFAULT_SECONDS
    depth = max(1, seconds / DEFAULT_SECONDS)
    job = reviewing(moves_to_grade(judge, nodes), seconds, seed or 0, depth)
    for node in line:
        node.verdict = None
    for node, verdict in zip(nodes, with_progress(relay(job, _work_in)).verdicts, strict=True):
        node.verdict = verdict
    numbers = judge.number_moves(line)
    lucky = judge.has_luck
    judged = [(numbers[node], judge.mover(node), node.verdict) for node in nodes if node.verdict]
    seats = list(zip(judge.players, totals_by_seat(judge, line), strict=True))
    if as_json:
        moves = [
            {
                "number": number,
                "seat": seat,
                "played": v.played,
                "best": v.best,
                "loss": v.loss,
                "grade": v.grade,
                "why": v.why,
                "chance": v.value,
                "luck": v.luck if lucky else None,
            }
            for number, seat, v in judged
        ]
        players = [
            {
                "name": player.name,
                "accuracy": own.accuracy,
                "loss": round(own.loss, 4),
                "luck": round(own.luck, 4) if lucky else None,
            }
            for player, own in seats
        ]
        print_json({"moves": moves, "players": players})
        return
    for number, seat, v in judged:
        if v.grade.sign:
            head = f"{number}. {judge.players[seat].name}: {v.played} {v.grade.sign}"
            change = f"{percent(v.value)} to {percent(v.value - v.loss)}"
            print(printable(f"{head}  {v.grade}, {change}"))
            print(printable(f"   {v.headline}. {v.why}"))
    for player, own in seats:
        if own.accuracy is not None:
            words = f"{player.name}: accuracy {percent(own.accuracy)}, lost by moves {own.loss:.0%}"
            if lucky:
                words += f", luck {own.luck:+.0%}"
            print(printable(words))


def _judge_for(file: str) -> AnyJudge:
    """Read a save, a Hex record or a link, and return its judge. A puzzle raises `BadInput`."""
    from game.catalogue import all_games
    from game.coach.library.index import read_match
    from game.hex.records import read_record
    from game.shell.storage.saves import MAX_FILE_BYTES, SUFFIX
    from solvers.hex import decode_sgf
    from solvers.hex.hexworld import is_link

    with about_file(file):
        data = file.encode(errors="replace") if is_link(file) else read_bytes(file, MAX_FILE_BYTES)
        with working("Reading"):
            is_save = beginning(data).startswith("{") or file.lower().endswith(SUFFIX)
            match = read_match(data, all_games()) if is_save else read_record(decode_sgf(data))
        make_judge = all_games()[match.game].judge
        judge = make_judge(match) if make_judge else None
        if not judge or judge.unit:
            raise BadInput(f"it is a save of {match.game}, not of Ticket to Ride or Hex")
        return judge


def _work_in(report: object) -> Work:
    """Return a solver's report if it is progress, and otherwise a general "Working"."""
    return report if isinstance(report, Work) else Work("Working")
