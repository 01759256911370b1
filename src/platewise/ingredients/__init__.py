"""From a written line to an amount, a food, grams and nutrients."""
