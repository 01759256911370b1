"""The name, planning settings and members of exactly one household."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

from sqlalchemy import Connection, delete, insert, select, update

from platewise.errors import ConflictError, NotFoundError, PlatewiseError
from platewise.planning.household import Member, Settings
from platewise.store.tables.households import households, members

T = TypeVar("T")

MOST_MEMBERS = 50


@dataclass(frozen=True)
class Household:
    name: str
    settings: Settings
    members: tuple[Member, ...]
    #: Advances with every change to any of the above.
    version: int


class HouseholdRepository:
    def __init__(self, db: Connection, household_id: int) -> None:
        self._db, self._household_id = db, household_id
        self._itself = households.c.id == household_id
        self._own_members = members.c.household_id == household_id

    def get(self) -> Household:
        row = self._db.execute(select(households).where(self._itself)).one_or_none()
        if row is None:
            raise NotFoundError("There is no such household.")
        people = self._db.execute(select(members).where(self._own_members).order_by(members.c.id))
        return Household(
            row.name,
            from_document(Settings, row.settings.get("planning", {})),
            tuple(
                from_document(Member, {**person.profile, "name": person.name, "id": person.id})
                for person in people
            ),
            row.version,
        )

    def hold(self) -> None:
        """Make the household's other writers wait until this transaction ends."""
        self._db.execute(select(households.c.id).where(self._itself).with_for_update(key_share=True))

    def begin_change(self, version: int | None) -> Household:
        """Return the household as it stands, unless it has changed since `version` was read."""
        self.hold()
        household = self.get()
        if version not in (None, household.version):
            raise ConflictError(
                "Somebody else has changed the household. Open it again and repeat your change."
            )
        self._db.execute(update(households).where(self._itself).values(version=household.version + 1))
        return household

    def set_settings(self, settings: Settings, name: str) -> None:
        document = self._db.execute(select(households.c.settings).where(self._itself)).scalar_one()
        changes = {"settings": {**document, "planning": asdict(settings)}, "name": name}
        self._db.execute(update(households).where(self._itself).values(changes))

    def save_member(self, member: Member) -> Member:
        """Add a member, or replace the one with the same id."""
        present = self.get().members
        if member.id is not None and member.id not in {other.id for other in present}:
            raise NotFoundError("There is no such member.")
        if any(
            other.name.casefold() == member.name.casefold() and other.id != member.id for other in present
        ):
            raise PlatewiseError(f"There is already a member called {member.name}. Choose another name.")
        profile = {key: value for key, value in asdict(member).items() if key not in ("name", "id")}
        row = {"household_id": self._household_id, "name": member.name, "profile": profile}
        if member.id is not None:
            chosen = update(members).where(self._own_members, members.c.id == member.id)
            self._db.execute(chosen.values(**row, version=members.c.version + 1))
            return member
        if len(present) >= MOST_MEMBERS:
            raise PlatewiseError(
                f"A household has up to {MOST_MEMBERS} members. Give a plan a number of people for more."
            )
        return replace(
            member, id=self._db.execute(insert(members).values(row).returning(members.c.id)).scalar_one()
        )

    def remove_member(self, member_id: int) -> None:
        if member_id not in {member.id for member in self.get().members}:
            raise NotFoundError("There is no such member.")
        self._db.execute(delete(members).where(self._own_members, members.c.id == member_id))


def from_document(kind: Callable[..., T], document: Mapping[str, Any]) -> T:
    """Make a frozen dataclass from its JSON, in which its tuples are lists."""
    return kind(
        **{key: tuple(value) if isinstance(value, list) else value for key, value in document.items()}
    )
