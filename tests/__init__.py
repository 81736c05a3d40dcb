"""The tests. These settings come before every other import, and pass to each child process."""

import os
import sys

# The tests start dozens of Pythons. Containers often turn off `__pycache__`, and each of those
# would then spend most of its life compiling the project's source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# The command line sets this too. NumPy's idle threads would spin on the other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
