"""Eating out: the use cases of diners and of restaurant owners."""
