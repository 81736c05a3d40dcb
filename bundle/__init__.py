"""Building a folder that runs Frontier without Python. `docs/bundles.md` describes it."""
