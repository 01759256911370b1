"""From recipes to catalogue columns."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from platewise.catalog.catalog import WORD_COLUMNS, Catalog
from platewise.catalog.columns import Columns, Ragged, to_catalog
from platewise.catalog.profile import Profile, profile_recipe
from platewise.catalog.texts import Texts
from platewise.foods.table import load_food_table
from platewise.foods.vocabulary import ALLERGENS, AMOUNTS, DIETS, TIERS, to_mask
from platewise.ingredients.analyser import Analyser
from platewise.ingredients.results import Line
from platewise.ingredients.words import name_key
from platewise.recipes.kinds import COURSES, CUISINES, EQUIPMENT, PROTEINS
from platewise.recipes.recipe import Recipe
from platewise.recipes.words import words


class Entry(NamedTuple):
    key: int
    id: str
    recipe: Recipe
    fingerprint: int = 0


def build_catalog(recipes: Iterable[Recipe]) -> Catalog:
    """A catalogue with no store behind it. Keys count from 1, and stand in for missing identifiers."""
    table = load_food_table()
    entries = [Entry(key, recipe.identifier or str(key), recipe) for key, recipe in enumerate(recipes, 1)]
    return to_catalog(build_columns(entries, Analyser(table)), table)


def build_columns(entries: Sequence[Entry], analyser: Analyser) -> Columns:
    profiles = [profile_recipe(analyser, entry.recipe) for entry in entries]
    analyses = [profile.analysis for profile in profiles]
    traits = [profile.traits for profile in profiles]

    def column(dtype: type, values: Iterable[Any]) -> Any:
        return np.array(list(values), dtype=dtype)

    def texts(strings: Iterable[str]) -> Ragged:
        encoded = Texts.of(strings)
        return Ragged(encoded.offsets, (encoded.data,))

    return {
        "keys": column(np.int64, (entry.key for entry in entries)),
        "fingerprints": column(np.int64, (entry.fingerprint for entry in entries)),
        "ids": texts(entry.id for entry in entries),
        "titles": texts(entry.recipe.title for entry in entries),
        "doubtful_lines": texts(_doubtful_lines(profile) for profile in profiles),
        "servings": column(np.float32, (a.servings for a in analyses)),
        "minutes": column(np.float32, (t.minutes for t in traits)),
        "minutes_estimated": column(np.bool_, (t.minutes_estimated for t in traits)),
        "course": column(np.int8, (COURSES.index(t.course) for t in traits)),
        "cuisine": column(np.int8, (CUISINES.index(t.cuisine) for t in traits)),
        "protein": column(np.int8, (PROTEINS.index(t.protein) for t in traits)),
        "allergens": column(np.int32, (to_mask(a.allergens, ALLERGENS) for a in analyses)),
        "breaks_diets": column(np.int32, (to_mask(a.breaks_diets, DIETS) for a in analyses)),
        "equipment": column(np.int32, (to_mask(t.equipment, EQUIPMENT) for t in traits)),
        "exact": column(np.bool_, (a.exact for a in analyses)),
        "coverage": column(np.float32, (a.coverage for a in analyses)),
        "line_count": column(np.int16, (sum(line.status != "heading" for line in a.lines) for a in analyses)),
        "step_count": column(np.int16, (len(entry.recipe.steps) for entry in entries)),
        "per_serving": column(np.float32, (a.per_serving for a in analyses)).reshape(-1, len(AMOUNTS)),
        "pyramid_g": column(np.float32, (a.pyramid_g for a in analyses)).reshape(-1, len(TIERS)),
        "fsa": column(np.float32, (profile.scores.fsa for profile in profiles)),
        "who": column(np.float32, (profile.scores.who for profile in profiles)),
        "foods": _sparse([a.food_grams for a in analyses]),
        "title_words": _sparse([Counter(word_columns(entry.recipe.title)) for entry in entries]),
        "ingredient_words": _sparse([_ingredient_words(a.all_named) for a in analyses]),
    }


def word_columns(text: str) -> tuple[int, ...]:
    """Return the column of each word of a text."""
    return tuple(zlib.crc32(word.encode()) % WORD_COLUMNS for word in words(text))


@lru_cache(maxsize=1 << 16)
def name_columns(name: str) -> tuple[int, ...]:
    """As `word_columns`, for a food name in the form that corrections go by."""
    return word_columns(name_key(name))


def needs_review(line: Line) -> bool:
    return line.status != "heading" and (line.match != "exact" or line.doubt is not None)


def _doubtful_lines(profile: Profile) -> str:
    return "\n".join(
        line.text.replace("\n", " ") for line in profile.analysis.all_named if needs_review(line)
    )


def _ingredient_words(lines: Iterable[Line]) -> Counter[int]:
    return Counter(chain.from_iterable(name_columns(line.name) for line in lines if line.name))


def _sparse(rows: Sequence[Mapping[int, float]]) -> Ragged:
    lengths = [len(row) for row in rows]
    indices = np.fromiter(chain.from_iterable(rows), dtype=np.int32)
    values = np.fromiter(chain.from_iterable(row.values() for row in rows), dtype=np.float32)
    order = np.lexsort((indices, np.repeat(np.arange(len(rows)), lengths)))
    return Ragged(np.cumsum([0, *lengths], dtype=np.int32), (indices[order], values[order]))
