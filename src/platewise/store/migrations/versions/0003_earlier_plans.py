"""Keep what a plan was before its last changes."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("plans", sa.Column("earlier", sa.JSON(), nullable=False, server_default="[]"))
