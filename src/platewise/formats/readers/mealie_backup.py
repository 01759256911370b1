"""A Mealie backup: `database.json` holds every table. Accounts and passwords are never looked at."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from statistics import fmean
from typing import Any

from platewise.formats import photos
from platewise.formats import values as v
from platewise.formats.readers import mealie
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_NOT_KEPT = {"shopping_list_items": "shopping lists", "cookbooks": "Mealie's cookbooks", "users": "accounts"}


def is_backup(node: dict[str, Any]) -> bool:
    return "recipes" in node and "recipes_ingredients" in node


def read(database: dict[str, Any], source: Source) -> Iterator[ImportedRecipe]:
    @cache
    def index(table: str, column: str) -> dict[str, list[dict[str, Any]]]:
        groups = defaultdict(list)
        for row in sorted(
            v.objects_of(database.get(table)), key=lambda row: v.number_of(row.get("position")) or 0
        ):
            groups[str(row.get(column))].append(row)
        return groups

    def rows(table: str, recipe: dict[str, Any]) -> list[dict[str, Any]]:
        return index(table, "recipe_id").get(str(recipe.get("id")), [])

    def name(table: str, key: Any) -> str:
        return v.text_of(index(table, "id").get(str(key))) if key else ""

    def linked(table: str, column: str, recipe: dict[str, Any]) -> list[str]:
        return [name(table, link.get(column)) for link in rows(f"recipes_to_{table}", recipe)]

    today, left_behind = date.today(), v.left_behind(database, _NOT_KEPT)
    for recipe in v.objects_of(database["recipes"]):
        opinions = rows("users_to_recipes", recipe)
        stars = [rating for row in opinions if (rating := v.stars_of(row.get("rating")))]
        planned = v.dates_of(row.get("date") for row in rows("group_meal_plans", recipe))
        made = [
            row.get("timestamp")
            for row in rows("recipe_timeline_events", recipe)
            if row.get("event_type") == "comment"
        ]
        nutrition = [
            value
            for row in rows("recipe_nutrition", recipe)
            for key, value in row.items()
            if key.endswith(("calories", "content"))
        ]
        joined = {
            "recipe_ingredient": [
                row
                | {
                    "food": name("ingredient_foods", row.get("food_id"))
                    or name("recipes", row.get("referenced_recipe_id")),
                    "unit": name("ingredient_units", row.get("unit_id")),
                }
                for row in rows("recipes_ingredients", recipe)
            ],
            "recipe_instructions": rows("recipe_instructions", recipe),
            "settings": next(iter(rows("recipe_settings", recipe)), None),
            "notes": rows("notes", recipe),
            "recipe_category": linked("categories", "category_id", recipe),
            "tags": linked("tags", "tag_id", recipe),
            "tools": linked("tools", "tool_id", recipe),
            "rating": fmean(stars) if stars else recipe.get("rating"),
            "is_favorite": bool(rows("users_to_favorites", recipe))
            or any(v.is_yes(row.get("is_favorite")) for row in opinions),
            "planned_on": [*made, *(day for day in planned if day <= today)],
            "nutrition": any(nutrition),
            "comments": rows("recipe_comments", recipe),
            "assets": rows("recipe_assets", recipe),
        }
        photo = photos.beside(source, f"data/recipes/{mealie.uuid_of(recipe.get('id'))}/images/original")
        imported = mealie.build(recipe | joined, source, photo)
        future = ("plans for days still to come",) if planned and planned[-1] > today else ()
        yield replace(imported, left_behind=imported.left_behind + left_behind + future)
