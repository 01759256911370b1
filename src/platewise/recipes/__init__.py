"""The recipe type and the starter cookbook."""
