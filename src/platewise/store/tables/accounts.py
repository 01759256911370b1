"""Who may sign in, and with what."""

from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Index, Integer, Table, Text

from platewise.store.tables.base import household_column, metadata, now

accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    household_column(),
    # In lower case. It names the account; no mail is ever sent, so nobody has proved that it is theirs.
    Column("email", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    # Null for an account that only signs in through OpenID Connect.
    Column("password_hash", Text),
    Column("owner", Boolean, nullable=False, default=False),
    Column("theme", Text, nullable=False, default="auto"),
    Column("created_at", DateTime, nullable=False, default=now),
    sqlite_autoincrement=True,
)

identities = Table(
    "identities",
    metadata,
    Column("issuer", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("account_id", Integer, ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
)

# Sessions, API tokens and one-time links. Only a hash of each secret is kept.
tokens = Table(
    "tokens",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("secret_hash", Text, nullable=False, unique=True),
    # Null for the setup link, which is older than every account.
    Column("account_id", Integer, ForeignKey("accounts.id", ondelete="CASCADE"), index=True),
    Column("name", Text, nullable=False),
    Column("created_at", DateTime, nullable=False, default=now),
    Column("used_at", DateTime),
    Column("expires_at", DateTime),
    sqlite_autoincrement=True,
)

attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    # A keyed hash of what is counted, such as an address, so that the table names nobody.
    Column("subject", Text, nullable=False),
    Column("at", DateTime, nullable=False, default=now, index=True),
    Index(None, "subject"),
)
