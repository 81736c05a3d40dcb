"""Small versioned JSON files in the data folder, such as a record of progress."""

from pathlib import Path
from typing import Any

import msgspec

from solvers.documents import parse_json
from solvers.errors import BadInput, located
from solvers.files import MEGABYTE, os_reason, read_text, write_atomically


def load(path: Path, version: int) -> dict[str, Any]:
    """Return a JSON file's fields, or none if it does not exist.

    Raises `BadInput` if it is damaged, or newer than `version`.
    """
    with located(path.name):
        try:
            if not path.exists():
                return {}
        except OSError as error:
            raise BadInput(f"cannot be read: {os_reason(error)}") from None
        value = parse_json(read_text(path, 64 * MEGABYTE))
        found = value.get("version") if isinstance(value, dict) else None
        if not isinstance(found, int):
            raise BadInput("it has no version")
        if found > version:
            raise BadInput(f"a newer Frontier wrote it, in format {found}")
        return dict(value)


def store(path: Path, version: int, fields: dict[str, Any]) -> None:
    """Write fields and their version as a JSON file, atomically. Raises `BadInput`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        text = msgspec.json.encode(fields | {"version": version})
        write_atomically(path, msgspec.json.format(text))
    except OSError as error:
        raise BadInput(f"{path.name}: cannot be written: {os_reason(error)}") from None
