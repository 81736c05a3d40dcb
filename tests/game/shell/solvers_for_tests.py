"""Jobs in a module of their own, which the worker can import quickly."""

import os
import time
from itertools import count


def forever():
    for batch in count():
        time.sleep(0.002)
        yield batch


def echo(value, batches=1):
    yield from range(batches)
    return value


def stuck():
    yield "stuck"
    time.sleep(600)


def faulty():
    yield
    raise ValueError("out of cheese")


def fatal():
    yield
    os._exit(3)
