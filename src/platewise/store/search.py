"""Full-text search over recipes: one interface, and each database's own index behind it."""

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select, text

from platewise.recipes.words import words
from platewise.store.tables.recipes import recipes

MOST_WORDS = 12

_SQLITE = "SELECT group_concat(rowid, ' ') FROM recipe_search WHERE {column} MATCH :query"
_POSTGRESQL = (
    "SELECT string_agg(key::text, ' ') FROM recipes "
    "WHERE to_tsvector('simple', {column}) @@ to_tsquery('simple', :query)"
)


def search_keys(db: Connection, household_id: int, query: str, *, titles_only: bool) -> NDArray[np.int64]:
    """Return the keys of recipes with every word, the last one as a prefix.

    Other households' keys are among them, so look them up in this household's catalogue.
    """
    terms = [term[:100] for term in words(query)[:MOST_WORDS]]
    if not terms:
        return np.empty(0, dtype=np.int64)
    # `words` gives only letters and digits, so no term can be read as query syntax.
    if db.dialect.name == "sqlite":
        statement, expression = _SQLITE, " ".join(f'"{term}"' for term in terms) + "*"
    else:
        statement, expression = _POSTGRESQL, " & ".join(terms) + ":*"
    column = "search_title" if titles_only else "search_body"
    # One string is far quicker to fetch than ten thousand rows.
    found = db.scalar(text(statement.format(column=column)), {"query": expression})
    rows = np.fromstring(found or "", dtype=np.int64, sep=" ")
    own_versions = select(recipes.c.key, recipes.c.replaces).where(
        recipes.c.household_id == household_id,
        recipes.c.deleted == False,  # noqa: E712
        recipes.c.replaces > 0,
    )
    own, replaced = np.array(db.execute(own_versions).all(), dtype=np.int64).reshape(-1, 2).T
    return np.concatenate([rows[~np.isin(rows, replaced)], replaced[np.isin(own, rows)]])
