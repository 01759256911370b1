"""The starter cookbook: model-written recipes, kept in `cookbook/` as one TOML file per cuisine.

A table's name is its recipe's identifier. Ratings and plans refer to it, so it stays when a title changes.
"""

import tomllib
from importlib.resources import files

from platewise.recipes.recipe import Recipe

SOURCE = "platewise"


def starter_recipes() -> list[Recipe]:
    """Every dinner and side, by cuisine and then in the order of its file."""
    paths = sorted((files("platewise.recipes") / "cookbook").iterdir(), key=lambda path: path.name)
    return [
        Recipe(
            identifier=slug,
            source=SOURCE,
            measures="metric",
            cuisine=path.name.removesuffix(".toml").replace("-", " "),
            title=entry["title"],
            description=entry["description"],
            category=entry["category"],
            servings=entry["servings"],
            minutes=entry["minutes"],
            equipment=tuple(entry["equipment"]),
            ingredients=tuple(entry["ingredients"]),
            steps=tuple(entry["steps"]),
        )
        for path in paths
        if path.name.endswith(".toml")
        for slug, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
    ]
