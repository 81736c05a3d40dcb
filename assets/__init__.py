"""Maps, fonts and icons. `README.md` in this folder credits their makers."""

from pathlib import Path

__all__: list[str] = []

ROOT = Path(__file__).parent
