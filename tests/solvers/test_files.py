import io
import os
from pathlib import Path
from threading import Timer

import pytest

from solvers import BadInput
from solvers.documents import convert, parse_json
from solvers.errors import printable
from solvers.files import beginning, decode, each_line, read_text, stream_lines, write_atomically


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    target = tmp_path / "save"
    write_atomically(target, b"old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(target, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_what_a_killed_write_left_is_removed_once_it_is_old(tmp_path, monkeypatch):
    (folder := tmp_path / "before").mkdir()
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda *_: None)
        killed.setattr(Path, "unlink", lambda *_: None)
        write_atomically(folder / "save", b"abandoned")
        (folder / ".0123456789ab.tmp").write_bytes(b"another program's")
        for path in folder.iterdir():
            os.utime(path, (1e9, 1e9))
        write_atomically(folder / "save", b"in progress")
    folder = folder.rename(tmp_path / "after")  # a run looks through a folder only once
    write_atomically(folder / "save", b"new")
    left = sorted(path.read_bytes() for path in folder.iterdir())
    assert left == [b"another program's", b"in progress", b"new"]


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    target, replace, refusals = tmp_path / "save", Path.replace, [2]

    def held(scratch, target):
        refusals[0] -= 1
        if refusals[0] >= 0:
            raise PermissionError(13, "Access is denied")
        return replace(scratch, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("solvers.files._PAUSES", (0, 0))
    write_atomically(target, b"old")
    refusals[0] = 3
    with pytest.raises(PermissionError):
        write_atomically(target, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_file_is_replaced_while_a_reader_has_it_open(tmp_path):
    """Only Windows refuses to replace an open file, so elsewhere this passes at once."""
    (target := tmp_path / "save").write_bytes(b"old")
    with target.open("rb") as reader:
        Timer(0.05, reader.close).start()
        write_atomically(target, b"new")
    assert target.read_bytes() == b"new"


@pytest.mark.parametrize(
    ("content", "cause"), [(b"x" * 101, "larger than"), (b"\x89PNG\0\0\0\r", "not text")]
)
def test_unreadable_content_is_refused(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        read_text(tmp_path / "file", 100)


@pytest.mark.parametrize(
    "text",
    ["Mill:Pond", "Café,Bar,2", "Zürich:Besançon:3 €\n", "A:B\n" * 3000 + "B:Gießen"],
    ids=range(4),
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_the_same_in_every_encoding(text, encoding):
    assert decode(text.encode(encoding)) == decode(f"{text}\x1a".encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"\xc3\xa9", "é"),  # valid cp1252 and UTF-16 too
        (b"# coding: cp1252\n\xc3\xa9", "# coding: cp1252\né"),
        ("\ufeff東京:大阪".encode("utf-16-be"), "東京:大阪"),
        ("\ufeff🚂".encode("utf-32-be"), "🚂"),
        ("Osaka:東京:3".encode("utf-16-le"), "Osaka:東京:3"),
        (b"\x1b[1m\x01\x02{}|~", "\x1b[1m\x01\x02{}|~"),  # however little it looks like prose
    ],
)
def test_ambiguous_bytes_have_one_reading(data, text):
    assert decode(data) == text


@pytest.mark.parametrize("data", [b"GIF89a\x01\0", b"\0\0\0\1", b"A\0B"])
def test_binary_data_is_refused_even_if_it_is_valid_utf_16(data):
    with pytest.raises(BadInput, match="not text"):
        decode(data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_beginning_may_end_within_a_character(encoding):
    for blanks in ("\n", "\n\n"):
        assert beginning(f"{blanks}{'🚂' * 40_000}".encode(encoding)).startswith("🚂🚂")


def test_a_pipe_gives_the_same_lines_however_it_was_saved(as_saved):
    lines = stream_lines(io.BytesIO(as_saved("één\ntwee\n")), 100)
    assert [line.strip() for line in lines if line.strip()] == ["één", "twee"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('{\n"a": 1,,}', "line 2, column 8"),
        ("[" * 21 + "]" * 21, "nested"),
        ("[" * 200_000, "nested"),
        ("9" * 5000, "too long"),
        ('{"a": 1, "A": 2}', "twice"),
    ],
    ids=range(6),
)
def test_bad_json_names_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_json(text)


def test_a_count_may_be_written_with_a_point():
    assert repr(parse_json('{"a": [3.0, 2.5, 1e2, 1e300]}')) == "{'a': [3, 2.5, 100, 1e+300]}"
    assert repr(convert({"red": (3.0,)}, dict[str, list[int]])) == "{'red': [3]}"
    with pytest.raises(BadInput, match="whole number"):
        convert([3.5], list[int])


def test_joiners_are_printed_and_controls_are_not():
    for name in ("می\u200cشود", "👩\u200d🚀"):
        assert printable(name) == name
    assert printable("a\u202eb") == r"a\u202eb"


def test_lines_keep_their_numbers_across_blocks():
    text = "a \r\n" * 30_000 + "\n" * 140_000 + " b\rc"
    plain = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line]
    assert list(each_line(text)) == plain
