"""Reading text as people really save it, and writing files without ever leaving half of one."""

import codecs
import errno
import json
import os
import re
import stat
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import BufferedIOBase
from itertools import compress
from pathlib import Path
from typing import TypeVar, cast

from solvers.errors import BadInput, located, printable, quoted
from solvers.notes import collecting, note

MEGABYTE = 1 << 20
STANDARD_STREAM = "-"

T = TypeVar("T")

_BEGINNING = 1 << 16  # the bytes at the start of a file from which its kind is told
_BLOCK = 1 << 16  # the characters that `each_line` splits at a time
# The seconds to wait before each new attempt to replace a file.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3) if sys.platform == "win32" else ()
_SCRATCH = ".frontier-{}.tmp"  # the name of a file that is still being written
_ABANDONED_SECONDS = 86_400  # so long, since a shared drive's clock may be hours from ours
_WHOLE_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,18})(?:\.0*)?\s*")
_NOT_TEXT = "this is not text in Unicode or a Windows code page"


def source_name(path: str | Path) -> str:
    """Return what to call a file in a message: its path, or "standard input" for `-`."""
    return "standard input" if path == STANDARD_STREAM else printable(str(path))


@contextmanager
def about_file(path: str | Path) -> Iterator[None]:
    """Put the file's name in front of any `BadInput` raised inside the block.

    The notes that are made inside the block are joined into one, which also names the file.
    """
    with located(source_name(path)), collecting() as notes:
        yield
    if notes:
        name = source_name(path if path == STANDARD_STREAM else Path(path).name)
        note(f"{name}: {'; '.join(notes)}")


def standard_input() -> BufferedIOBase:
    """Return standard input as a stream of bytes. Raises `BadInput` if it is closed."""
    if sys.stdin is None:
        raise BadInput("it is closed")
    return cast(BufferedIOBase, sys.stdin.buffer)


def read_text(path: str | Path, max_bytes: int) -> str:
    """Return the text of a file, or of standard input for `-`, cleaned as by `decode`."""
    return decode(read_bytes(path, max_bytes))


def read_bytes(path: str | Path, max_bytes: int | Callable[[bytes], int]) -> bytes:
    """Return the bytes of a file, or of standard input for `-`.

    Raises `BadInput` if it cannot be read or is too large. `max_bytes` may be a function of the
    file's first bytes, so that each kind of file can have its own limit.
    """
    try:
        if path == STANDARD_STREAM:
            return _read_stream(standard_input(), 0, max_bytes)
        if Path(path).is_dir():
            raise BadInput("this is a folder, not a file")
        with Path(path).open("rb") as file:
            return _read_stream(file, os.fstat(file.fileno()).st_size, max_bytes)
    except OSError as error:
        raise BadInput(f"cannot be read: {os_reason(error)}") from None


def _read_stream(file: BufferedIOBase, size: int, max_bytes: int | Callable[[bytes], int]) -> bytes:
    """Read a stream to its end, unless it is too large. `size` is its length, or 0 for a pipe."""
    data = file.read(_BEGINNING)
    most = max_bytes(data) if callable(max_bytes) else max_bytes
    check_length(max(size, len(data)), most)
    if len(data) == _BEGINNING and size and file.seekable():
        file.seek(0)
        data = file.read(size + 1)
    elif len(data) == _BEGINNING:
        data += file.read(most + 1 - len(data))
    check_length(len(data), most)
    return data


def check_length(length: int, max_bytes: int) -> None:
    """Raise `BadInput` if `length` is more than `max_bytes`."""
    if length > max_bytes:
        raise BadInput(f"larger than the limit of {max_bytes / MEGABYTE:g} MB")


def beginning(data: bytes) -> str:
    """Return enough of a file's first text to tell its kind by. Invalid bytes raise no error."""
    return clean(_decoder_for(data).decode(data[:_BEGINNING], final=True)).lstrip()


def decode(data: bytes, composed: bool = True) -> str:
    r"""Detect the encoding of some bytes and return their text. Raises `BadInput` if there is none.

    Byte-order marks are removed, line ends become `\n` and accents are composed. If `composed` is
    false, only a byte-order mark at the start is removed.

    >>> decode("Zürich\r\nBern".encode("utf-16"))
    'Zürich\nBern'
    """
    import chardet  # here, so that what reads no file starts without it

    found = chardet.detect(
        data.removesuffix(b"\x1a"),  # the end-of-file mark of DOS, which it would take for binary
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
    )
    encoding = found["encoding"] or "utf-8"  # it names none for a text with control characters
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise BadInput(_NOT_TEXT) from None
    if "\0" in text:
        raise BadInput(_NOT_TEXT)
    if not (text.isascii() or encoding.startswith("utf")):
        note(f"its charset was guessed to be {encoding}, so save it as UTF-8 if names look wrong")
    text = text.removesuffix("\x1a")
    return clean(text) if composed else text.removeprefix("\ufeff")


def each_line(text: str) -> Iterator[tuple[int, str]]:
    """Yield the number, from 1, and the stripped text of each line that is not blank.

    The text is split a block at a time, so that a reader which stops early has paid for no more.
    """
    text = _unix_line_ends(text.removeprefix("\ufeff"))
    start, number = 0, 1
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        block = text[start:end]
        if not block.isspace():
            lines = list(map(str.strip, block.split("\n")))
            yield from compress(enumerate(lines, number), lines)
        start, number = end, number + block.count("\n")


def read_lines(text: str, read: Callable[[str], T]) -> Iterator[tuple[int, T]]:
    r"""Yield each line's number and what `read` makes of the line. Errors name the line.

    A line that begins with # is skipped as a comment, unless no space follows and `read` accepts
    it.

    >>> list(read_lines("# sizes\n#small\n3.0", whole_number))
    [(3, 3)]
    """
    for number, line in each_line(text):
        if line[0] == "#" and not line[1:2].strip():
            continue
        try:
            yield number, read(line)
        except BadInput as error:
            if line[0] != "#":
                raise BadInput(f"line {number}: {error}") from None


def whole_number(text: str) -> int:
    """Parse a whole number, which may have a sign or end in ".0". Raises `BadInput`.

    >>> whole_number("3"), whole_number("+3"), whole_number("-3.0")
    (3, 3, -3)
    """
    if not (match := _WHOLE_NUMBER.fullmatch(text)):
        raise BadInput(f"{quoted(text)} is not a whole number")
    return int(match[1])


def stream_lines(stream: BufferedIOBase, max_line_bytes: int) -> Iterator[str]:
    """Yield each line of a pipe as text, as soon as it has arrived."""
    chunk = stream.read(2)
    decoder = _decoder_for(chunk)
    pending = ""
    while chunk:
        *lines, pending = (pending + decoder.decode(chunk)).split("\n")
        yield from map(clean, lines)
        check_length(len(pending), max_line_bytes)
        chunk = stream.read1()
    if pending:
        yield clean(pending)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file with `data`. On failure or a crash, the old file is still whole."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))  # write through a link rather than over it
    if target.exists() and is_write_protected(target):  # a rename would ignore that protection
        raise PermissionError(errno.EACCES, "It is write-protected", str(path))
    _remove_abandoned(target.parent)
    scratch = target.with_name(_SCRATCH.format(os.urandom(6).hex()))
    try:
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            scratch.chmod(target.stat().st_mode)
        _replace(scratch, target)
    finally:
        with suppress(OSError):
            scratch.unlink()


def is_write_protected(path: str | Path) -> bool:
    """Return whether a file that exists is marked read-only, or is not this user's to write."""
    return not (Path(path).stat().st_mode & stat.S_IWUSR and os.access(Path(path), os.W_OK))


@cache
def _remove_abandoned(folder: Path) -> None:
    """Delete the scratch files that killed processes have left in a folder, once in each run."""
    with suppress(OSError):
        for scratch in folder.glob(_SCRATCH.format("[0-9a-f]" * 12)):
            with suppress(OSError):
                if time.time() - scratch.lstat().st_mtime > _ABANDONED_SECONDS:
                    scratch.unlink()


def _replace(scratch: Path, target: Path) -> None:
    """Rename `scratch` over `target`, trying again for a second if Windows refuses.

    It refuses while a virus scanner or another copy of Frontier has either file open.
    """
    for pause in _PAUSES:
        try:
            scratch.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    scratch.replace(target)


def os_reason(error: OSError) -> str:
    """Return the operating system's reason for an error as a clause, without its error number."""
    reason = error.strerror or str(error) or type(error).__name__
    return reason[0].lower() + reason[1:]


def _decoder_for(start: bytes) -> codecs.IncrementalDecoder:
    """Return an incremental decoder for the Unicode encoding that a text's first bytes suggest.

    Unlike `decode`, it accepts a part of a text that ends within a character.
    """
    return codecs.getincrementaldecoder(json.detect_encoding(start))("replace")


def clean(text: str) -> str:
    """Return the text without byte-order marks, with Unix line ends and with accents composed."""
    return unicodedata.normalize("NFC", _unix_line_ends(text.replace("\ufeff", "")))


def _unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
