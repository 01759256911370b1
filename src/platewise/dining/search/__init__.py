"""Finding restaurants: what a query means, the index, the ranking and its reasons."""
