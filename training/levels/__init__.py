"""How the built-in levels of the maze and the spider are made."""

import json
from pathlib import Path
from typing import Any

VERSION = 1


def write_pack(path: Path, rows: list[dict[str, Any]]) -> None:
    """Write a file of levels with one on each line, and the same bytes on every system."""
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    path.write_bytes(f'{{"version": {VERSION}, "levels": [\n{lines}\n]}}\n'.encode())
