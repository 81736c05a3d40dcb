"""Run Frontier from a checkout, setting up its packages first if they are missing."""

import sys

if __name__ == "__main__":
    try:
        from game.bootstrap import ensure_packages

        ensure_packages([__file__, *sys.argv[1:]])

        from game.cli import main

        main()
    except KeyboardInterrupt:  # while starting, before the command line could meet it
        sys.exit(130)
