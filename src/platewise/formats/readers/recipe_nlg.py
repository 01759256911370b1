"""RecipeNLG's table."""

from typing import Any

MARKS = ({"ner", "directions"},)
COLUMNS = ()
NOT_KEPT = ()


def adjust(found: dict[str, Any]) -> None:
    # Its links have no scheme, and "source" only says how the researchers came by the recipe.
    if (link := found.get("url")) and "://" not in link:
        found["url"] = f"http://{link}"
    found["source"] = None
