"""`python -m tests [pytest arguments]`, setting up the packages first if they are missing."""

import os
import sys

from game.bootstrap import ROOT, ensure_packages

if __name__ == "__main__":
    os.chdir(ROOT)
    ensure_packages(["-m", "tests", *sys.argv[1:]], testing=True)

    import pytest

    # Work stealing keeps neighbouring tests in one process, where they share what is cached.
    parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
    sys.exit(pytest.main([*parallel, *sys.argv[1:]]))
