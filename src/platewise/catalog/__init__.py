"""Analysed recipes as columns and sparse matrices."""
