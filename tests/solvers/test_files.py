import io
import os

import pytest

from solvers import BadInput
from solvers.documents import parse_json
from solvers.files import read_text, stream_lines, write_atomically


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    target = tmp_path / "save"
    write_atomically(target, b"old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(target, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"x" * 101, "larger than"), (b"\x89PNG\0\0\0\r", "not text")]
)
def test_unreadable_content_is_refused(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        read_text(tmp_path / "file", 100)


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
