"""The columns that are worked out from a recipe when it is stored."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from platewise.recipes.document import to_document
from platewise.recipes.recipe import Recipe
from platewise.recipes.words import words
from platewise.store.database import batches
from platewise.store.tables.base import LIBRARY
from platewise.store.tables.recipes import recipes

LONGEST_ID = 200


def hash_of(*texts: str) -> int:
    digest = hashlib.blake2b("\0".join(texts).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)


def describe(recipe: Recipe) -> dict[str, Any]:
    title = " ".join(words(recipe.title))
    about = (recipe.category or "", recipe.cuisine or "", recipe.description, *recipe.tags)
    body = words(" ".join((recipe.title, *recipe.ingredients, *about)))
    return {
        "document": to_document(recipe),
        "search_title": title,
        "search_body": " ".join(dict.fromkeys(body)),
        "identity": hash_of(recipe.source, recipe.identifier or recipe.url or title),
        "content_hash": hash_of(recipe.title, *recipe.ingredients, *recipe.steps),
    }


def wanted_id(recipe: Recipe) -> str:
    """The source's identifier, or else the title as a slug."""
    if recipe.identifier and len(recipe.identifier) <= LONGEST_ID and recipe.identifier.isprintable():
        return recipe.identifier
    plain = unicodedata.normalize("NFKD", recipe.title).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:60].strip("-") or "recipe"


def free_ids(db: Connection, household_id: int, wanted: Sequence[str]) -> list[str]:
    """Return the wanted ids, numbering those that are taken: "soup", "soup-2"."""
    query = select(recipes.c.public_id)
    # Every household sees the library, so a library id must be free in all of them.
    if household_id != LIBRARY:
        query = query.where((recipes.c.household_id + 0).in_((LIBRARY, household_id)))
    given: dict[int, str] = {}
    tries: Counter[str] = Counter()
    stride = 1
    while len(given) < len(wanted):
        offers = {}
        for place, name in enumerate(wanted):
            if place not in given:
                tries[name] += stride
                offers[place] = name if tries[name] == 1 else f"{name}-{tries[name]}"
        taken = set(given.values())
        for batch in batches(list(offers.values())):
            taken.update(db.scalars(query.where(recipes.c.public_id.in_(batch))))
        for place, offer in offers.items():
            if offer not in taken:
                taken.add(offer)
                given[place] = offer
        # Striding on keeps a thousand recipes of one name from costing a thousand rounds.
        stride = max(1, max(tries.values()) // 4)
    return [given[place] for place in range(len(wanted))]
