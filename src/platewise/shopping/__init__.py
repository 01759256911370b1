"""From planned recipes to one list, in amounts that a shop sells."""
