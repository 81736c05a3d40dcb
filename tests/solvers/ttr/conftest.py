import pytest

from solvers.ttr.engine.simulator import load_kernels


@pytest.fixture(autouse=True, scope="package")
def compiled():
    """Uncompiled, each decision takes ten times as long."""
    load_kernels()
