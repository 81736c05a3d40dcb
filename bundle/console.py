"""The bundle's command line, which opens the window if it is given no command."""

import multiprocessing

if __name__ == "__main__":
    multiprocessing.freeze_support()  # the worker is this program too

    from game.cli import main

    main()
