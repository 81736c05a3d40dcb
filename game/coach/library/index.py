"""Every saved game of the data folder, with an index so that none need be replayed twice.

The files are the truth. An entry of the index counts only while its file is unchanged, and an
index that is lost or unreadable is made again. Its records are stored as arrays, so the order of
their fields is the format.
"""

import os
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from game.coach.judge import AnyJudge, Line
from game.coach.totals import DECISIONS_IN_A_TURN, totals_by_seat
from game.folders import PLAYERS, fallback_folder, is_person_id
from game.shell.history import AnyNode
from game.shell.match import AnyMatch
from game.shell.scene import Game
from game.shell.storage import saves
from game.shell.verdict import Verdict
from solvers.errors import BadInput, quoted
from solvers.files import read_bytes, write_atomically
from solvers.jobs import Work

INDEX = "library.json"
VERSION = 3
DELETED = "deleted"
_REPORT_SECONDS = 0.25
_WRITE_SECONDS = 5


Games = Mapping[str, Game]  # by key


class Mistake(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A person's move that a review graded as an inaccuracy or worse."""

    id: str  # the same in every copy of the game
    depth: int  # of its node on the main line
    when: str  # such as "in round 17"
    kind: str  # as in its verdict
    serious: bool  # whether it is worth practising, and can be


class SeatInfo(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """How one player did in a saved game."""

    name: str
    level: str | None
    share: float | None  # of the win, once the game is over
    accuracy: float | None  # once all their moves have been reviewed
    mistakes: tuple[Mistake, ...]
    unreviewed: bool = False
    person: str = ""  # their id, if they are a person of this computer


class GameInfo(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """All that the library shows of a saved game without opening its file."""

    game: str = ""
    summary: str = ""
    moves: int = 0
    result: str = ""  # empty until it is finished
    label: str = ""
    seats: tuple[SeatInfo, ...] = ()
    id: str = ""  # the same in every copy of the game
    damage: str = ""  # why the file cannot be opened
    assists: tuple[str, ...] = ()  # the help that it was played with


class IndexEntry(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A save file in the index."""

    file: str
    stamp: tuple[int, int, int]  # when it was modified and changed, in nanoseconds; its size
    info: GameInfo | None = None  # None until it has been read

    @property
    def date(self) -> float:
        """When the file was last modified, in seconds since the epoch."""
        return self.stamp[0] / 1e9


class _Index(msgspec.Struct):
    version: int
    entries: list[IndexEntry]


def listing(folder: Path) -> list[IndexEntry]:
    """Return an entry for every save in a folder, the newest first, without opening any.

    A file that is new or has changed since it was indexed has no `info` yet.
    """
    known: dict[str, IndexEntry] = {}
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        index = msgspec.json.decode((folder / INDEX).read_bytes(), type=_Index)
        known = {entry.file: entry for entry in index.entries if index.version == VERSION}
    entries = []
    for entry in _scan(folder.absolute()):
        old = known.get(entry.file)
        entries.append(old if old and old.stamp == entry.stamp else entry)
    return sorted(entries, key=lambda entry: (entry.stamp[0], entry.file), reverse=True)


def indexing(
    folder: Path, games: Games
) -> Generator[Work | list[IndexEntry], None, list[IndexEntry]]:
    """Read the saves that the index lacks, update the index, and return all its entries."""
    entries = listing(folder)
    by_content: dict[bytes, GameInfo] = {}  # so that copies of a file are replayed once
    unread = [place for place, entry in enumerate(entries) if not entry.info]
    reported = written = time.perf_counter()
    for done, place in enumerate(unread):
        entry = entries[place]
        try:
            data = read_bytes(entry.file, saves.MAX_FILE_BYTES)
            digest = blake2b(data).digest()
            if digest not in by_content:
                by_content[digest] = game_info(read_match(data, games), games)
            info = by_content[digest]
        except BadInput as error:
            key = Path(entry.file).name.partition("-")[0]
            info = GameInfo(key if key in games else "", damage=str(error))
        entries[place] = IndexEntry(entry.file, entry.stamp, info)
        now = time.perf_counter()
        if now > reported + _REPORT_SECONDS:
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


def read_match(data: bytes, games: Games) -> AnyMatch:
    """Return the match in a save file's bytes. Raises `BadInput`."""
    saved = saves.parse_save(data)
    if saved.game not in games:
        raise BadInput(f"it is a save of {quoted(saved.game)}, which this Frontier lacks")
    return saves.replayed(saved, games[saved.game].read_setup)


def game_info(match: AnyMatch, games: Games) -> GameInfo:
    """Return what the index keeps about a match.

    If the match was tried again, this moves its cursor to the original ending.
    """
    if not (make_judge := games[match.game].judge):
        return GameInfo(match.game, match.summary(), match.length, label=match.label)
    judge = make_judge(match)
    line = judge.main_line()
    if match.ending:
        match.follow(match.ending)
    summary = match.summary()
    result = judge.result(line[-1])
    ids = list(_ids(judge.practice_setup(), line))
    own: list[list[AnyNode]] = [[] for _ in judge.players]
    for node in judge.decisions(line):
        own[judge.mover(node)].append(node)
    seats = []
    totals = totals_by_seat(judge, line)
    for seat, player in enumerate(judge.players):
        mistakes = () if player.level else tuple(_mistakes(judge, own[seat], ids))
        unreviewed = not all(node.verdict for node in own[seat])
        accuracy = None if unreviewed else totals[seat].accuracy
        share = result.shares[seat] if result else None
        figures = share, accuracy, mistakes, unreviewed
        seats.append(SeatInfo(player.name, player.level, *figures, match.person_at(seat)))
    moves = len(judge.number_moves(line))
    words = result.words if result else ""
    assists = tuple(map(str, match.assists))
    label = match.label
    return GameInfo(
        match.game, summary, moves, words, label, tuple(seats), ids[-1], assists=assists
    )


def _mistakes(judge: AnyJudge, nodes: Line, ids: Sequence[str]) -> Iterator[Mistake]:
    """Yield the mistakes among one player's moves.

    A mistake that is repeated turn after turn counts once, where it cost most.
    """
    runs: list[list[tuple[AnyNode, Verdict]]] = []
    # By better move and headline: where that mistake was last made, and its run.
    latest: dict[tuple[str, str], tuple[int, list[tuple[AnyNode, Verdict]]]] = {}
    for place, node in enumerate(nodes):
        verdict = node.verdict
        if verdict and verdict.grade.sign:
            key = verdict.best, verdict.headline
            before, run = latest.get(key, (0, []))
            if not run or place - before > DECISIONS_IN_A_TURN:
                run = []
                runs.append(run)
            run.append((node, verdict))
            latest[key] = place, run
    # Of equal losses the last counts, since stored practice knows the mistake by that move.
    worst = [max(reversed(run), key=lambda pair: pair[1].loss) for run in runs]
    for node, verdict in sorted(worst, key=lambda pair: pair[0].depth):
        serious = verdict.grade.serious and judge.replayable and not judge.unit
        yield Mistake(ids[node.depth], node.depth, judge.describe_when(node), verdict.kind, serious)


def _scan(top: Path) -> Iterator[IndexEntry]:
    """Yield an unread entry for every save under a folder, but for deleted and other people's."""
    others = str(top / PLAYERS)
    folders = [str(top)]
    with suppress(OSError):
        folders.append(str(fallback_folder(top / "autosaves", create=False)))
    for folder in folders:  # the list grows by each subfolder that is found
        with suppress(OSError), os.scandir(folder) as found:
            for each in found:
                with suppress(OSError):
                    if each.name.lower().endswith(saves.SUFFIX) and each.is_file():
                        status = each.stat()
                        stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size
                        yield IndexEntry(each.path, stamp)
                    elif each.is_dir(follow_symlinks=False) and each.name != DELETED:
                        is_anothers = folder == others and is_person_id(each.name)
                        folders += [] if is_anothers else [each.path]


def _ids(setup: Any, line: Line) -> Iterator[str]:
    """Yield an id for each node of a line: a digest of the set-up and the moves up to it."""
    digest = blake2b(ascii(setup).encode(), digest_size=8)
    for node in line:
        digest.update(ascii(node.move).encode())
        yield digest.hexdigest()


def _write_index(folder: Path, entries: Sequence[IndexEntry]) -> None:
    """Write the index, ignoring any failure, since the library is only slower without it.

    A file whose name is not printable text is left out.
    """
    read = [entry for entry in entries if entry.info and entry.file.isprintable()]
    with suppress(OSError):
        write_atomically(folder / INDEX, msgspec.json.encode(_Index(VERSION, read)))
