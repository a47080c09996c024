"""The archive's tables, which docs/archive.md describes.

Every later release must open them. So never rename or remove a column, and raise `VERSION`, with a
migration, for a change that this release could not write to.
"""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
)

VERSION = 2


def storable(text: str) -> str:
    """PostgreSQL refuses a NUL, and one in a player's name must not stop the archive."""
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")


class UserText(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)


class Time(TypeDecorator[datetime]):
    """SQLite drops a time zone, so every time is stored in UTC."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)


def _uid() -> Column[str]:
    return Column("uid", Text, ForeignKey("games.uid", ondelete="CASCADE"), primary_key=True)


metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("uid", Text, primary_key=True),
    Column("game_id", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("settings", JSON(none_as_null=True)),
    Column("created_at", Time),
    Column("ended_at", Time, nullable=False, index=True),
    Column("events", Integer, nullable=False),
    Column("end_reason", Text, nullable=False),
    Column("winner_seat", Integer),
    Column("missing", Text),
    Column("previous_game_id", Text),
)
games_by_missing = Index("ix_games_missing", games.c.missing)

# `seats` and `labels` repeat `ended_at`, so that their indexes give the newest games first.
seats = Table(
    "seats",
    metadata,
    _uid(),
    Column("seat", Integer, primary_key=True),
    Column("player_id", UserText),
    Column("display_name", UserText),
    Column("bot", Text),
    Column("place", Integer),
    Column("won", Boolean, nullable=False),
    Column("score", Integer),
    Column("left_reason", Text),
    Column("ended_at", Time, nullable=False),
    Column("played", Boolean),
    Column("replaced_by", Text),
    Column("open", Boolean, nullable=False, server_default=false()),
    Index("ix_seats_player", "player_id", "ended_at"),
)

labels = Table(
    "labels",
    metadata,
    _uid(),
    Column("key", UserText, primary_key=True),
    Column("value", UserText, nullable=False),
    Column("ended_at", Time, nullable=False),
    Index("ix_labels_label", "key", "value", "ended_at"),
)

former_players = Table(
    "former_players",
    metadata,
    _uid(),
    Column("player_id", UserText, primary_key=True, index=True),
)

files = Table("files", metadata, _uid(), Column("xz", LargeBinary, nullable=False))

erasures = Table(
    "erasures",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("erased_at", Time, nullable=False),
)

# It has one row.
archive_state = Table(
    "archive_state",
    metadata,
    Column("schema_version", Integer, nullable=False),
    Column("salt", Text, nullable=False),
    Column("feed_cursor", Text),
    Column("listed_until", Time),
    Column("gap", Text),  # Set, to a random value, until a listing of every game has finished.
)
