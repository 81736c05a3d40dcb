"""Run Frontier from a checkout, setting up its packages first if they are missing."""

import sys

from game.bootstrap import ensure_packages

if __name__ == "__main__":
    ensure_packages([__file__, *sys.argv[1:]])

    from game.cli import main

    main()
