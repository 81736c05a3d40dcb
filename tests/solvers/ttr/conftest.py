import pytest

from solvers.ttr.engine.simulator import load_kernels


@pytest.fixture(autouse=True, scope="package")
def compiled():
    """Load the kernels, since each decision would otherwise take ten times as long."""
    load_kernels()
