"""The fields of a recipe under one set of names, so that each reader only says where it finds them."""

import re
from collections.abc import Mapping
from typing import Any

from platewise.formats import photos
from platewise.formats import values as v
from platewise.formats.sources import Source
from platewise.formats.tables import header_key
from platewise.formats.wording import minutes_of, total_minutes, yield_of
from platewise.recipes.recipe import ImportedRecipe, Recipe

#: In JSON that we export, the key of the fields that the format has no place for.
EXTRAS = "platewise"


def _timed(text: str) -> tuple[str, ...]:
    return tuple(
        name + unit for name in _names(text) for unit in ("", " min", " mins", " minutes", " in minutes")
    )


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


#: Each field, and what column headers, front matter and "Label: value" lines call it.
ALIASES: dict[str, tuple[str, ...]] = {
    "title": _names(
        "name, recipe name, recipe title, recipe, dish, dish name, meal, meal name, titel, titre"
    ),
    "ingredients": _names(
        "ingredient list, recipe ingredients, ingredient, zutaten, ingrédients, ingredientes"
    ),
    "steps": _names(
        "directions, instructions, method, recipe instructions, preparation, procedure, step, instruction, "
        "zubereitung"
    ),
    "servings": _names("serves, portions, people, recipe servings, number of servings, portionen"),
    "yield": _names("yields, makes, recipe yield"),
    "time": _timed("time, total time, duration, total") + _names("time required, minutes, mins, ready in"),
    "prep_time": _timed("prep time, preparation time, prep") + _names("time prep, active time"),
    "cook_time": _timed("cook time, cooking time, cook") + _names("time cook, bake time"),
    "description": _names("introduction, summary"),
    "notes": _names("note, comments, comment, tips"),
    "category": _names("course, categories, recipe category, meal type"),
    "cuisine": _names("recipe cuisine"),
    "tags": _names("keywords, tag, labels"),
    "equipment": _names("tools, cookware"),
    "url": _names("source url, link, recipe url, website, original url"),
    "source": _names("source name, adapted from, book, cookbook"),
    "author": (),
    "image": _names("images, image url, photo, photo url, picture, pictures, original picture"),
    "measures": (),
    "incomplete": (),
    "rating": _names("my rating, stars"),
    "favourite": _names("favorite, starred"),
    "cooked_on": _names("last made, last cooked, date cooked, made on"),
    "id": _names("identifier, recipe id, uid"),
    "id_source": (),
}
_NAMES = {header_key(alias): name for name, aliases in ALIASES.items() for alias in (name, *aliases)}
_MEASURES = ("us", "metric", "uk", "australian")


def name_of(label: str) -> str | None:
    return _NAMES.get(header_key(label))


def renamed(record: Mapping[str, Any]) -> dict[str, Any]:
    """A record's known fields under our names. Cooklang may nest them, as `time: {prep: 10 min}`."""
    found: dict[str, Any] = {}
    for label, value in record.items():
        name = name_of(label)
        if name in ("time", "source") and isinstance(value, dict):
            found |= renamed({"source name" if key == "name" else key: item for key, item in value.items()})
        elif name and not found.get(name):
            found[name] = value
    return found


def read(
    fields: Mapping[str, Any], source: Source, photo: bytes | None = None, left_behind: tuple[str, ...] = ()
) -> ImportedRecipe:
    """Ingredients and steps that come as a tuple are final. Any other value is tidied as typed text."""
    get = fields.get
    ingredients, steps = get("ingredients"), get("steps")
    url = v.url_of([get("url"), get("source")])
    servings, servings_text = yield_of(get("servings"))
    pieces, pieces_text = yield_of(get("yield"))
    prep, cook = minutes_of(get("prep_time")), minutes_of(get("cook_time"))
    categories = v.names_of(get("category"))
    recipe = Recipe(
        title=v.text_of(get("title")),
        ingredients=ingredients if isinstance(ingredients, tuple) else v.typed_ingredients(ingredients),
        steps=steps if isinstance(steps, tuple) else v.typed_steps(steps),
        identifier=v.text_of(get("id")) or None,
        source=v.text_of(fields["id_source"]) if "id_source" in fields else v.host_of(url),
        url=url,
        servings=servings or pieces,
        yield_text=pieces_text or servings_text,
        minutes=total_minutes(get("time"), prep, cook),
        prep_minutes=prep,
        cook_minutes=cook,
        description=v.paragraphs(get("description")),
        notes=v.paragraphs(get("notes"), _credits(fields, url)),
        category=categories[0] if categories else None,
        cuisine=v.text_of(get("cuisine")) or None,
        tags=v.names_of(get("tags"), list(categories[1:])),
        equipment=v.names_of(get("equipment")),
        image_url=v.url_of(get("image"), source.url),
        measures=get("measures") if get("measures") in _MEASURES else None,
        incomplete=v.is_yes(get("incomplete")),
    )
    rating = v.stars_of(get("rating"))
    if not rating and re.search("[1-9]", v.text_of(get("rating"))):
        left_behind += ("ratings that are not out of 5",)
    return ImportedRecipe(
        recipe,
        _own_photo(get("image"), source) if photo is None else photo,
        rating,
        v.is_yes(get("favourite")),
        v.dates_of(v.names_of(get("cooked_on"))),
        left_behind,
    )


def _credits(fields: Mapping[str, Any], url: str | None) -> list[str]:
    """A book's or a person's name has no field of its own, so it goes into the notes."""
    names = {
        "Source": fields.get("source") or (None if url else fields.get("url")),
        "Author": fields.get("author"),
    }
    texts = {label: v.text_of(name) for label, name in names.items()}
    known = ("", url, v.host_of(url))
    return [f"{label}: {text}" for label, text in texts.items() if text.removeprefix("www.") not in known]


def _own_photo(image: Any, source: Source) -> bytes | None:
    for name in v.list_of(image):
        if isinstance(name, str) and name.startswith("data:image/"):
            return photos.decoded(name)
        if isinstance(name, str) and name and "://" not in name and (photo := photos.at(source, name)):
            return photo
    return None


def of(imported: ImportedRecipe) -> dict[str, Any]:
    """The other way: what `read` takes to give this recipe again, less the photo and the empty fields."""
    recipe = imported.recipe
    found = {
        "title": recipe.title,
        "description": recipe.description,
        "servings": _plain(recipe.servings),
        "yield": recipe.yield_text,
        "time": recipe.minutes and f"{recipe.minutes} min",
        "prep_time": recipe.prep_minutes and f"{recipe.prep_minutes} min",
        "cook_time": recipe.cook_minutes and f"{recipe.cook_minutes} min",
        "category": v.joined([recipe.category] if recipe.category else []),
        "cuisine": recipe.cuisine,
        "tags": list(recipe.tags),
        "equipment": list(recipe.equipment),
        "ingredients": list(recipe.ingredients),
        "steps": list(recipe.steps),
        "notes": recipe.notes,
        "url": recipe.url,
        "image": recipe.image_url,
        "measures": recipe.measures,
        "incomplete": recipe.incomplete,
        "rating": _plain(imported.rating),
        "favourite": imported.favourite,
        "cooked_on": [day.isoformat() for day in imported.cooked_on],
        "id": recipe.identifier,
    }
    return {name: value for name, value in found.items() if value} | {"id_source": recipe.source}


def _plain(number: float | None) -> float | None:
    return int(number) if number and number == int(number) else number
