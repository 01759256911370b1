"""Readers for what restaurants and diners keep: places, menus, reviews and sales."""
