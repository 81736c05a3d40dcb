"""The program to double-click on Windows. It has no console, so it reports a failure in a box."""

import io
import multiprocessing
import sys
from pathlib import Path


def main() -> None:
    from game import cli

    if len(sys.argv) == 2 and Path(sys.argv[1]).is_file():  # dropped on the icon, or "Open with"
        sys.argv.insert(1, "open")
    sys.stderr = errors = io.StringIO()
    try:
        cli.main()
    except SystemExit as stop:
        if stop.code and errors.getvalue():
            import pygame

            pygame.display.message_box("Frontier", errors.getvalue(), message_type="error")
        raise


if __name__ == "__main__":
    multiprocessing.freeze_support()  # the worker process runs this same program
    main()
