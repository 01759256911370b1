"""A participant's way through a study."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from platewise.app.accounts import count_tries
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.planning_desk import Desk
from platewise.app.planning_results import Plan
from platewise.app.studies import MONDAY, WEEK
from platewise.app.study_design import LIKERT_POINTS, Design, Layout, Persona, Step, steps_for
from platewise.errors import ConflictError, ForbiddenError, NotFoundError, PlatewiseError
from platewise.planning.meals import Meal
from platewise.store import studies as store
from platewise.store.plans import StoredPlan
from platewise.store.recipes import RecipeRepository, StoredRecipe
from platewise.store.tables.base import now

MOST_PARTICIPANTS = 2000
#: In a quarter of an hour from one address, which a whole lecture hall may share.
MOST_JOINING = 300
LONGEST_ANSWER = 5000
_CLOSED = "This study is not open just now."


@dataclass(frozen=True)
class Sitting:
    """Where one participant stands."""

    #: The researcher's.
    kitchen: Kitchen
    code: str
    design: Design
    number: int
    persona: Persona
    steps: list[Step]
    bundles: Sequence[Sequence[tuple[int, int | None, str]]]

    @property
    def done(self) -> int:
        return sum(step.seconds is not None for step in self.steps)

    @property
    def step(self) -> Step | None:
        return next((step for step in self.steps if step.seconds is None), None)

    def week(self) -> Plan | None:
        """The bundle of the present step, if it has one."""
        if self.step is None or self.step.bundle is None:
            return None
        meals = [
            Meal(MONDAY + dt.timedelta(day), recipe_key=key, side_key=side, why=why)
            for day, (key, side, why) in enumerate(self.bundles[self.step.bundle])
        ]
        return Desk(self.kitchen, guest=True).describe(StoredPlan(WEEK, meals), None)

    def loved_recipes(self) -> list[StoredRecipe]:
        with self.kitchen.read() as db:
            repository = RecipeRepository(db, self.kitchen.household_id)
            return [repository.by_id(recipe_id, deleted_too=True) for recipe_id in self.persona.recipes]

    def recipe(self, key: int) -> StoredRecipe:
        """Participants see the study's recipes, and no other of the researcher's."""
        with self.kitchen.read() as db:
            found = RecipeRepository(db, self.kitchen.household_id).by_keys([key], deleted_too=True).get(key)
        in_bundle = any(key in dinner[:2] for bundle in self.bundles for dinner in bundle)
        if found is None or not (in_bundle or found.id in self.persona.recipes):
            raise NotFoundError("There is no such recipe in this study.")
        return found


def design_behind(installation: Installation, code: str) -> Design:
    with installation.database.read() as db:
        study = store.study_by_secret(db, code)
    if not study.open:
        raise ForbiddenError(_CLOSED)
    return Design.model_validate(study.design)


def join(installation: Installation, code: str, address: str) -> str:
    """Return the new participant's secret. Personas are given out in turn."""
    design_behind(installation, code)
    count_tries(installation, {f"study {address}": MOST_JOINING})
    with installation.database.write() as db:
        study = store.study_by_secret(db, code, lock=True)
        design, number = Design.model_validate(study.design), store.last_number(db, study.id) + 1
        if number > MOST_PARTICIPANTS:
            raise ForbiddenError(f"This study is full, at {MOST_PARTICIPANTS:,} participants.")
        steps = [step.model_dump() for step in steps_for(design, code, number)]
        persona = (number - 1) % len(design.personas)
        return store.add_participant(db, study.id, number=number, persona=persona, steps=steps)


def begun_sitting(installation: Installation, code: str, secret: str) -> Sitting | None:
    """The sitting that a browser remembers, if it is of this study and has not been deleted."""
    with suppress(NotFoundError, ForbiddenError):
        sitting = sitting_of(installation, secret)
        if sitting.code == code:
            return sitting
    return None


def sitting_of(installation: Installation, secret: str) -> Sitting:
    with installation.database.read() as db:
        participant, study = store.participant_by_secret(db, secret)
    if not study.open:
        raise ForbiddenError(_CLOSED)
    design = Design.model_validate(study.design)
    return Sitting(
        Kitchen(installation, study.household_id),
        study.secret,
        design,
        participant.number,
        design.personas[participant.persona],
        [Step.model_validate(step) for step in participant.steps],
        study.bundles[participant.persona],
    )


def answer(
    installation: Installation,
    secret: str,
    step: int,
    values: Sequence[int] = (),
    favourite: Layout | None = None,
    text: str = "",
) -> None:
    """`step` counts from 0. The first answer to it stands, so a double tap does no harm."""
    with installation.database.write() as db:
        participant, study = store.participant_by_secret(db, secret, lock=True)
        if not study.open:
            raise ForbiddenError(_CLOSED)
        steps = list(participant.steps)
        done = sum(each["seconds"] is not None for each in steps)
        if 0 <= step < done:
            return
        if step != done or done == len(steps):
            raise ConflictError("That is not the present step. Reload the page.")
        given = _checked(Design.model_validate(study.design), steps[step]["kind"], values, favourite, text)
        seconds = round((now() - participant.last_step_at).total_seconds(), 2)
        steps[step] = {**steps[step], **given, "seconds": seconds}
        store.save_steps(db, participant.id, steps)


def _checked(
    design: Design, kind: str, values: Sequence[int], favourite: Layout | None, text: str
) -> dict[str, object]:
    if kind == "vote":
        if favourite not in design.layouts:
            raise PlatewiseError(f"Choose a favourite: {', '.join(design.layouts)}.")
        if len(text) > LONGEST_ANSWER:
            raise PlatewiseError(f"An answer may have up to {LONGEST_ANSWER:,} characters.")
        return {"layout": favourite, "text": text.strip()}
    scales = {
        "persona": (0, 0),
        "bundle": (1, design.stars),
        "questionnaire": (len(design.questions), LIKERT_POINTS),
    }
    count, top = scales[kind]
    if len(values) != count or not all(1 <= value <= top for value in values):
        raise PlatewiseError(
            f"Answer each question with a number from 1 to {top}." if count else "Send no values."
        )
    return {"values": list(values)}
