"""platewise: a week of dinners that a household will like, and one shopping list. Start with `Platewise`."""

import importlib
from typing import TYPE_CHECKING, Any

from platewise.errors import PlatewiseError

if TYPE_CHECKING:
    from platewise.api import Member, Plan, Platewise, Profile, Recipe, analyze

__all__ = ["Member", "Plan", "Platewise", "PlatewiseError", "Profile", "Recipe", "analyze"]


def __getattr__(name: str) -> Any:
    # The command line imports this package too, and must not wait for all that the API loads.
    if name in __all__:
        return getattr(importlib.import_module("platewise.api"), name)
    raise AttributeError(f"module 'platewise' has no attribute {name!r}")
