"""Jobs in a module of their own, which the worker can import quickly."""

import os
import time
from itertools import count

from solvers.jobs import Work


def forever():
    for batch in count():
        time.sleep(0.002)
        yield batch


def echo(value, batches=1):
    yield from [Work("Echoing")] * batches
    return value


def stuck():
    yield Work("Stuck")
    time.sleep(600)


def faulty():
    yield Work("Starting")
    raise ValueError("out of cheese")


def fatal():
    yield Work("Starting")
    os._exit(3)


def needs_file(path):
    yield Work("Reading")
    return path.read_text()
