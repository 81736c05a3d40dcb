"""The benchmark of `lab grade`."""
