"""The bundle's command line, which opens the window if it is given no command."""

import multiprocessing

if __name__ == "__main__":
    multiprocessing.freeze_support()  # the worker process runs this same program

    from game.cli import main

    main()
