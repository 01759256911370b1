"""Use cases: the only layer that joins storage with computation."""
