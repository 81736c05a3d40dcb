"""Every saved game of the data folder, with an index so that none need be replayed twice.

The files are the truth. An entry of the index counts only while its file is unchanged, and an
index that is lost or unreadable is made again.
"""

import os
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from game.coach.accounts import DECISIONS_IN_A_TURN, accounts_of
from game.coach.judge import AnyJudge, Line
from game.folders import stand_in_for
from game.shell.history import AnyNode
from game.shell.match import AnyMatch
from game.shell.scene import Game
from game.shell.storage import saves
from game.shell.verdict import Verdict
from solvers.errors import BadInput, quoted
from solvers.files import read_bytes, write_atomically
from solvers.jobs import Work

INDEX, VERSION, DELETED = "library.json", 2, "deleted"
_REPORT_SECONDS, _WRITE_SECONDS = 0.25, 5


Games = Mapping[str, Game]  # by key


class Slip(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A move that a review has marked."""

    id: str  # the same in every copy of the game
    depth: int
    when: str
    kind: str
    serious: bool  # whether it is worth practising, and can be


class Seat(msgspec.Struct, frozen=True, array_like=True, gc=False):
    name: str
    level: str | None
    share: float | None  # of the win, once the game is over
    accuracy: float | None  # once all their moves have been reviewed
    slips: tuple[Slip, ...]
    unreviewed: bool = False


class Facts(msgspec.Struct, frozen=True, array_like=True, gc=False):
    game: str = ""
    summary: str = ""
    moves: int = 0
    result: str = ""  # empty until it is finished
    label: str = ""
    seats: tuple[Seat, ...] = ()
    id: str = ""
    damage: str = ""  # why the file cannot be opened


class Entry(msgspec.Struct, frozen=True, array_like=True, gc=False):
    file: str
    stamp: tuple[int, int, int]  # when it was modified and changed, in nanoseconds; its size
    facts: Facts | None = None  # None until it has been read

    @property
    def date(self) -> float:
        return self.stamp[0] / 1e9


class _Index(msgspec.Struct):
    version: int
    entries: list[Entry]


def listing(folder: Path) -> list[Entry]:
    """The newest first. It reads nothing but the index."""
    known: dict[str, Entry] = {}
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        index = msgspec.json.decode((folder / INDEX).read_bytes(), type=_Index)
        known = {entry.file: entry for entry in index.entries if index.version == VERSION}
    entries = [
        old if (old := known.get(entry.file)) and old.stamp == entry.stamp else entry
        for entry in _scan(folder.absolute())
    ]
    return sorted(entries, key=lambda entry: (entry.stamp[0], entry.file), reverse=True)


def indexing(folder: Path, games: Games) -> Generator[Work | list[Entry], None, list[Entry]]:
    """Read the files that the index lacks."""
    entries, by_content = listing(folder), dict[bytes, Facts]()
    unread = [place for place, entry in enumerate(entries) if not entry.facts]
    reported = written = time.perf_counter()
    for done, place in enumerate(unread):
        entry = entries[place]
        try:
            data = read_bytes(entry.file, saves.MAX_FILE_BYTES)
            if (digest := blake2b(data).digest()) not in by_content:
                by_content[digest] = facts_of(match_in(data, games), games)
            facts = by_content[digest]
        except BadInput as error:
            key = Path(entry.file).name.partition("-")[0]
            facts = Facts(key if key in games else "", damage=str(error))
        entries[place] = Entry(entry.file, entry.stamp, facts)
        if (now := time.perf_counter()) > reported + _REPORT_SECONDS:
            yield list(entries)
            reported = time.perf_counter()
        if done % 16 == 0:
            yield Work(f"Reading game {done + 1:,} of {len(unread):,}", done / len(unread))
        if now > written + _WRITE_SECONDS:
            _write_index(folder, entries)
            written = now
    if unread:
        _write_index(folder, entries)
    return entries


def match_in(data: bytes, games: Games) -> AnyMatch:
    """Raises `BadInput`."""
    saved = saves.parse_save(data)
    if saved.game not in games:
        raise BadInput(f"it is a save of {quoted(saved.game)}, which this Frontier lacks")
    return saves.replayed(saved, games[saved.game].read_setup)


def facts_of(match: AnyMatch, games: Games) -> Facts:
    if not (make_judge := games[match.game].judge):
        return Facts(match.game, match.summary(), match.length, label=match.label)
    judge = make_judge(match)
    line = judge.main_line()
    if match.ending:
        match.follow(match.ending)
    summary = match.summary()
    result, ids = judge.result(line[-1]), list(_ids(judge.practice_setup(), line))
    own: list[list[AnyNode]] = [[] for _ in judge.players]
    for node in judge.decisions(line):
        own[judge.mover(node)].append(node)
    seats = []
    for seat, (player, account) in enumerate(
        zip(judge.players, accounts_of(judge, line), strict=True)
    ):
        slips = () if player.level else tuple(_slips(judge, own[seat], ids))
        unreviewed = not all(node.verdict for node in own[seat])
        accuracy = None if unreviewed else account.accuracy
        seats.append(Seat(*player, result and result.shares[seat], accuracy, slips, unreviewed))
    moves, words = len(judge.number_moves(line)), result.words if result else ""
    return Facts(match.game, summary, moves, words, match.label, tuple(seats), ids[-1])


def _slips(judge: AnyJudge, nodes: Line, ids: Sequence[str]) -> Iterator[Slip]:
    """A mistake that is repeated turn after turn counts once, where it cost most."""
    runs: list[list[tuple[AnyNode, Verdict]]] = []
    latest: dict[tuple[str, str], tuple[int, list[tuple[AnyNode, Verdict]]]] = {}
    for place, node in enumerate(nodes):
        if (verdict := node.verdict) and verdict.grade.sign:
            before, run = latest.get(mistake := (verdict.best, verdict.headline), (0, []))
            if not run or place - before > DECISIONS_IN_A_TURN:
                runs.append(run := [])
            run.append((node, verdict))
            latest[mistake] = place, run
    worst = [max(run, key=lambda pair: pair[1].loss) for run in runs]
    for node, verdict in sorted(worst, key=lambda pair: pair[0].depth):
        serious = verdict.grade.serious and judge.replayable and not judge.unit
        yield Slip(ids[node.depth], node.depth, judge.when(node), verdict.kind, serious)


def _scan(top: Path) -> Iterator[Entry]:
    folders = [str(top)]
    with suppress(OSError):
        folders.append(str(stand_in_for(top / "autosaves", create=False)))
    for folder in folders:  # which grows by each that is found
        with suppress(OSError), os.scandir(folder) as found:
            for each in found:
                with suppress(OSError):
                    if each.name.lower().endswith(saves.SUFFIX) and each.is_file():
                        status = each.stat()
                        yield Entry(
                            each.path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
                        )
                    elif each.is_dir(follow_symlinks=False) and each.name != DELETED:
                        folders.append(each.path)


def _ids(setup: Any, line: Line) -> Iterator[str]:
    """Of each node, from the set-up and the moves that lead to it."""
    digest = blake2b(ascii(setup).encode(), digest_size=8)
    for node in line:
        digest.update(ascii(node.move).encode())
        yield digest.hexdigest()


def _write_index(folder: Path, entries: Sequence[Entry]) -> None:
    """Without it the library is only slower. A name that is not text is left out."""
    read = [entry for entry in entries if entry.facts and entry.file.isprintable()]
    with suppress(OSError):
        write_atomically(folder / INDEX, msgspec.json.encode(_Index(VERSION, read)))
