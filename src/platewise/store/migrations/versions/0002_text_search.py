"""Index recipes' words, each database in its own way."""

from alembic import op

revision = "0002"
down_revision = "0001"

ADD = (
    "INSERT INTO recipe_search(rowid, search_title, search_body) "
    "VALUES (new.key, new.search_title, new.search_body);"
)
REMOVE = (
    "INSERT INTO recipe_search(recipe_search, rowid, search_title, search_body) "
    "VALUES ('delete', old.key, old.search_title, old.search_body);"
)


def upgrade() -> None:
    if op.get_bind().dialect.name != "sqlite":
        op.execute(
            "CREATE INDEX recipe_search_title ON recipes USING gin (to_tsvector('simple', search_title))"
        )
        op.execute(
            "CREATE INDEX recipe_search_body ON recipes USING gin (to_tsvector('simple', search_body))"
        )
        return
    op.execute(
        "CREATE VIRTUAL TABLE recipe_search USING fts5"
        "(search_title, search_body, content=recipes, content_rowid=key, detail=column, columnsize=0)"
    )
    op.execute(f"CREATE TRIGGER recipe_search_insert AFTER INSERT ON recipes BEGIN {ADD} END")
    op.execute(f"CREATE TRIGGER recipe_search_delete AFTER DELETE ON recipes BEGIN {REMOVE} END")
    op.execute(
        "CREATE TRIGGER recipe_search_update AFTER UPDATE OF search_title, search_body ON recipes "
        f"BEGIN {REMOVE} {ADD} END"
    )
