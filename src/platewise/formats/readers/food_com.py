"""Food.com's two research tables: RAW_recipes.csv, and recipes.csv with its R vectors."""

from typing import Any

from platewise.formats import values as v

MARKS = ({"contributorid", "ningredients"}, {"recipeingredientparts"})
COLUMNS = ("recipe ingredient quantities",)
# The second table has quantities, but no units, and they often do not pair up with the foods.
NOT_KEPT = ("amounts, which the file lacks or gives without units", "the source's nutrition figures")


def adjust(found: dict[str, Any]) -> None:
    # R writes a vector of one as a bare string, with its quotes.
    for name in ("ingredients", "steps", "tags", "image"):
        if isinstance(found.get(name), str):
            found[name] = [found[name].strip('"')]
    for name in ("description", "category", "yield"):
        if found.get(name) == "NA":
            found[name] = None
    # The second table often has more quantities than foods, so some foods are missing.
    quantities = found.get("recipe ingredient quantities", "")
    found["incomplete"] = quantities.count(",") + bool(quantities) > len(found["ingredients"])
    found["id_source"] = "food.com"
    found["id"] = v.text_of(found.get("id")).removesuffix(".0")
