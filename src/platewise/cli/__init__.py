"""The command line."""

from platewise.cli.root import main

__all__ = ["main"]
