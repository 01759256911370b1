"""Models that turn a rating history into a score for every recipe."""
