"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "attempts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_attempts"),
    )
    op.create_index("ix_attempts_at", "attempts", ["at"])
    op.create_index("ix_attempts_subject", "attempts", ["subject"])
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_counters"),
    )
    op.create_table(
        "dining_searches",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("pseudonym", sa.Text(), nullable=False),
        sa.Column("latitude", sa.Float(), nullable=True),
        sa.Column("longitude", sa.Float(), nullable=True),
        sa.Column("located", sa.Boolean(), nullable=False),
        sa.Column("wish", sa.Text(), nullable=False),
        sa.Column("age", sa.Text(), nullable=True),
        sa.Column("party", sa.Text(), nullable=True),
        sa.Column("demo", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_dining_searches"),
    )
    op.create_index("ix_dining_searches_at", "dining_searches", ["at"])
    op.create_index("ix_dining_searches_latitude", "dining_searches", ["latitude"])
    op.create_table(
        "households",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_households"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pseudonym_keys",
        sa.Column("period", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("period", name="pk_pseudonym_keys"),
    )
    op.create_table(
        "restaurants",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("ref", sa.Text(), nullable=False),
        sa.Column("place", sa.JSON(), nullable=False),
        sa.Column("reputation", sa.JSON(), nullable=False),
        sa.Column("demo", sa.Boolean(), nullable=False),
        sa.Column("edited", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_restaurants"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_restaurants_name_key", "restaurants", ["name_key"])
    op.create_index("ix_restaurants_ref", "restaurants", ["ref"])
    op.create_index("ix_restaurants_revision", "restaurants", ["revision"])
    op.create_table(
        "settings",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_settings"),
    )
    op.create_table(
        "accounts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("owner", sa.Boolean(), nullable=False),
        sa.Column("theme", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_accounts_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_accounts"),
        sa.UniqueConstraint("email", name="uq_accounts_email"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "corrections",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("food", sa.Text(), nullable=False),
        sa.Column("grams_each", sa.Float(), nullable=True),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_corrections_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("household_id", "name", name="pk_corrections"),
    )
    op.create_table(
        "diners",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("counted", sa.Boolean(), nullable=False),
        sa.Column("age", sa.Text(), nullable=True),
        sa.Column("party", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_diners_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("household_id", name="pk_diners"),
    )
    op.create_table(
        "household_foods",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("document", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_household_foods_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_household_foods"),
        sa.UniqueConstraint("household_id", "name", name="uq_household_foods_household_id_name"),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("attachment", sa.LargeBinary(), nullable=True),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("progress", sa.Text(), nullable=False),
        sa.Column("result", sa.JSON(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_jobs_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_jobs_state", "jobs", ["state"])
    op.create_table(
        "members",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("profile", sa.JSON(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_members_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
        sa.UniqueConstraint("household_id", "name", name="uq_members_household_id_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pantry",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("food", sa.Text(), nullable=False),
        sa.Column("grams", sa.Float(), nullable=True),
        sa.Column("counted_on", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_pantry_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("household_id", "food", name="pk_pantry"),
    )
    op.create_table(
        "plans",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("request", sa.JSON(), nullable=False),
        sa.Column("passed_over", sa.JSON(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_plans_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_plans"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_plans_household_id", "plans", ["household_id"])
    op.create_table(
        "prices",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("food", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("per_kg", sa.Float(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_prices_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("household_id", "food", "currency", name="pk_prices"),
    )
    op.create_table(
        "rating_totals",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("changes", sa.BigInteger(), nullable=False),
        sa.Column("erasures", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_rating_totals_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("household_id", name="pk_rating_totals"),
    )
    op.create_table(
        "recipes",
        sa.Column("key", sa.Integer(), nullable=False),
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("replaces", sa.Integer(), nullable=True),
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("search_title", sa.Text(), nullable=False),
        sa.Column("search_body", sa.Text(), nullable=False),
        sa.Column("identity", sa.BigInteger(), nullable=False),
        sa.Column("content_hash", sa.BigInteger(), nullable=False),
        sa.Column("imported_hash", sa.BigInteger(), nullable=True),
        sa.Column("imported_from", sa.Text(), nullable=True),
        sa.Column("edited", sa.Boolean(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_recipes_household_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["replaces"], ["recipes.key"], name="fk_recipes_replaces", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("key", name="pk_recipes"),
        sa.UniqueConstraint("public_id", "household_id", name="uq_recipes_public_id_household_id"),
        sa.UniqueConstraint("replaces", "household_id", name="uq_recipes_replaces_household_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_recipes_content_hash", "recipes", ["content_hash"])
    op.create_index(
        "ix_recipes_household_id_deleted_replaces", "recipes", ["household_id", "deleted", "replaces"]
    )
    op.create_index("ix_recipes_household_id_revision", "recipes", ["household_id", "revision"])
    op.create_index("ix_recipes_identity", "recipes", ["identity"])
    op.create_table(
        "restaurant_dishes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("restaurant_id", sa.Integer(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("fsa", sa.Integer(), nullable=True),
        sa.Column("allergens", sa.Integer(), nullable=False),
        sa.Column("diets", sa.Integer(), nullable=False),
        sa.Column("edited", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["restaurant_id"],
            ["restaurants.id"],
            name="fk_restaurant_dishes_restaurant_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_restaurant_dishes"),
        sa.UniqueConstraint("restaurant_id", "name_key", name="uq_restaurant_dishes_restaurant_id_name_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "restaurant_managers",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("restaurant_id", sa.Integer(), nullable=False),
        sa.Column("approved", sa.Boolean(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"],
            ["households.id"],
            name="fk_restaurant_managers_household_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["restaurant_id"],
            ["restaurants.id"],
            name="fk_restaurant_managers_restaurant_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("household_id", "restaurant_id", name="pk_restaurant_managers"),
    )
    op.create_index("ix_restaurant_managers_restaurant_id", "restaurant_managers", ["restaurant_id"])
    op.create_table(
        "restaurant_reviews",
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("restaurant_id", sa.Integer(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=True),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("score", sa.Float(), nullable=True),
        sa.Column("aspects", sa.JSON(), nullable=False),
        sa.Column("topics", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["restaurant_id"],
            ["restaurants.id"],
            name="fk_restaurant_reviews_restaurant_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("fingerprint", name="pk_restaurant_reviews"),
    )
    op.create_index("ix_restaurant_reviews_restaurant_id_at", "restaurant_reviews", ["restaurant_id", "at"])
    op.create_table(
        "restaurant_sales",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("restaurant_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("dish_key", sa.Text(), nullable=False),
        sa.Column("basis", sa.Text(), nullable=False),
        sa.Column("moment", sa.Text(), nullable=False),
        sa.Column("dish", sa.Text(), nullable=False),
        sa.Column("quantity", sa.Float(), nullable=True),
        sa.Column("sold_out", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_restaurant_sales_household_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["restaurant_id"],
            ["restaurants.id"],
            name="fk_restaurant_sales_restaurant_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "household_id", "restaurant_id", "day", "dish_key", "basis", "moment", name="pk_restaurant_sales"
        ),
    )
    op.create_index("ix_restaurant_sales_restaurant_id", "restaurant_sales", ["restaurant_id"])
    op.create_table(
        "shopping_marks",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("operation", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_shopping_marks_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("household_id", "item", "mark", name="pk_shopping_marks"),
    )
    op.create_table(
        "shopping_operations",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"],
            ["households.id"],
            name="fk_shopping_operations_household_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("household_id", "id", name="pk_shopping_operations"),
    )
    op.create_table(
        "shopping_settings",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("units", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("per_euro", sa.Float(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_shopping_settings_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("household_id", name="pk_shopping_settings"),
    )
    op.create_table(
        "studies",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("design", sa.JSON(), nullable=False),
        sa.Column("bundles", sa.JSON(), nullable=False),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_studies_household_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_studies"),
        sa.UniqueConstraint("secret", name="uq_studies_secret"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "identities",
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name="fk_identities_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issuer", "subject", name="pk_identities"),
    )
    op.create_index("ix_identities_account_id", "identities", ["account_id"])
    op.create_table(
        "meals",
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("plan_id", sa.Integer(), nullable=False),
        sa.Column("recipe_key", sa.Integer(), nullable=True),
        sa.Column("side_key", sa.Integer(), nullable=True),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("locked", sa.Boolean(), nullable=False),
        sa.Column("leftovers_of", sa.Date(), nullable=True),
        sa.Column("people", sa.Float(), nullable=True),
        sa.Column("why", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_meals_household_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["plan_id"], ["plans.id"], name="fk_meals_plan_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["recipe_key"], ["recipes.key"], name="fk_meals_recipe_key", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(["side_key"], ["recipes.key"], name="fk_meals_side_key", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("household_id", "date", "kind", name="pk_meals"),
    )
    op.create_index("ix_meals_plan_id", "meals", ["plan_id"])
    op.create_table(
        "photos",
        sa.Column("recipe_key", sa.Integer(), nullable=False),
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_photos_household_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["recipe_key"], ["recipes.key"], name="fk_photos_recipe_key", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("recipe_key", "household_id", name="pk_photos"),
    )
    op.create_table(
        "raters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("household_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["household_id"], ["households.id"], name="fk_raters_household_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name="fk_raters_member_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_raters"),
        sa.UniqueConstraint("household_id", "kind", "name", name="uq_raters_household_id_kind_name"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_raters_member_id", "raters", ["member_id"])
    op.create_table(
        "study_participants",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("secret_hash", sa.Text(), nullable=False),
        sa.Column("persona", sa.Integer(), nullable=False),
        sa.Column("steps", sa.JSON(), nullable=False),
        sa.Column("last_step_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["study_id"], ["studies.id"], name="fk_study_participants_study_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_study_participants"),
        sa.UniqueConstraint("secret_hash", name="uq_study_participants_secret_hash"),
        sa.UniqueConstraint("study_id", "number", name="uq_study_participants_study_id_number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tokens",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("secret_hash", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("used_at", sa.DateTime(), nullable=True),
        sa.Column("expires_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name="fk_tokens_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_tokens"),
        sa.UniqueConstraint("secret_hash", name="uq_tokens_secret_hash"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_tokens_account_id", "tokens", ["account_id"])
    op.create_table(
        "events",
        sa.Column("rater_id", sa.Integer(), nullable=False),
        sa.Column("recipe_key", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("weight", sa.Float(), nullable=False),
        sa.ForeignKeyConstraint(["rater_id"], ["raters.id"], name="fk_events_rater_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["recipe_key"], ["recipes.key"], name="fk_events_recipe_key", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("rater_id", "recipe_key", "kind", "at", name="pk_events"),
    )
    op.create_index("ix_events_recipe_key", "events", ["recipe_key"])
    op.create_table(
        "ratings",
        sa.Column("rater_id", sa.Integer(), nullable=False),
        sa.Column("recipe_key", sa.Integer(), nullable=False),
        sa.Column("stars", sa.Float(), nullable=True),
        sa.Column("low", sa.Float(), nullable=False),
        sa.Column("high", sa.Float(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["rater_id"], ["raters.id"], name="fk_ratings_rater_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["recipe_key"], ["recipes.key"], name="fk_ratings_recipe_key", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("rater_id", "recipe_key", name="pk_ratings"),
    )
    op.create_index("ix_ratings_recipe_key", "ratings", ["recipe_key"])
