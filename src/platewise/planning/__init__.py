"""The objective of a week, its limits, and the searches that optimise it."""
