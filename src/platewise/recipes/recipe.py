"""A recipe as somebody wrote it, before anything is worked out from it."""

from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class Recipe:
    """Text is plain, never HTML. What the source does not state is `None` or empty.

    A section heading is a line of `ingredients` that ends in a colon, or a step that starts with "# ".
    """

    title: str
    ingredients: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    identifier: str | None = None
    #: Whose identifiers these are: a site's host or an application's name. Empty if the file does not say.
    source: str = ""
    url: str | None = None
    servings: float | None = None
    yield_text: str | None = None
    minutes: int | None = None
    prep_minutes: int | None = None
    cook_minutes: int | None = None
    description: str = ""
    notes: str = ""
    category: str | None = None
    cuisine: str | None = None
    tags: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    image_url: str | None = None
    #: "us", "metric", "uk" or "australian", where the source says which cups and spoons it means.
    measures: str | None = None
    #: The source shows that it left ingredients out, so no allergy or diet filter may pass the recipe.
    incomplete: bool = False


@dataclass(frozen=True, slots=True)
class ImportedRecipe:
    """A recipe with what its owner kept beside it in another application."""

    recipe: Recipe
    photo: bytes | None = field(default=None, repr=False)
    #: The person's own rating from 1 to 5, never a site's average.
    rating: float | None = None
    favourite: bool = False
    cooked_on: tuple[date, ...] = ()
    #: Kinds of thing in the source that platewise does not keep, such as "comments".
    left_behind: tuple[str, ...] = ()
