"""Setting up studies, and looking after them."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row

from platewise.app.accounts_owner import STUDY_MODE
from platewise.app.cookbook import find_recipes
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.planning import make_plans
from platewise.app.study_design import Design, Persona
from platewise.catalog.filters import RecipeFilter
from platewise.errors import ConflictError, NotFoundError, PlatewiseError
from platewise.planning.household import PlanRequest
from platewise.recipes.kinds import CUISINES
from platewise.store.recipes import RecipeRepository
from platewise.store.studies import StudyRepository

#: Every bundle is the week of this Monday, so that all participants see the same weekdays.
MONDAY = dt.date(2001, 1, 1)
WEEK = PlanRequest(start=MONDAY)
RECIPES_OF_A_PERSONA = 10
_STARTED = "Participants have begun, so the design is fixed. Delete their answers first, or copy the study."


@dataclass(frozen=True)
class Study:
    id: int
    #: Participants join at /study/ and this.
    code: str
    design: Design
    #: It takes participants and answers.
    open: bool
    #: Advances with each change of the design.
    version: int


def require_study_mode(installation: Installation) -> None:
    if not installation.setting(STUDY_MODE):
        raise NotFoundError("Study mode is off. An owner can turn it on under Settings, Installation.")


def list_studies(kitchen: Kitchen) -> list[Study]:
    with kitchen.read() as db:
        return [_study(row) for row in StudyRepository(db, kitchen.household_id).all()]


def get_study(kitchen: Kitchen, study_id: int) -> Study:
    with kitchen.read() as db:
        return _study(StudyRepository(db, kitchen.household_id).get(study_id))


def suggested_personas(kitchen: Kitchen) -> list[Persona]:
    """Lovers of the three cuisines with the most main dishes, for the researcher to edit."""
    pages = {
        cuisine: find_recipes(
            kitchen, "", RecipeFilter(course="main", cuisine=cuisine), limit=RECIPES_OF_A_PERSONA
        )
        for cuisine in CUISINES
        if cuisine != "unknown"
    }
    return [
        Persona(name=f"A lover of {cuisine.title()} food", recipes=tuple(card.id for card in page.recipes))
        for cuisine, page in sorted(pages.items(), key=lambda entry: -entry[1].total)[:3]
        if page.total
    ]


def create_study(kitchen: Kitchen, design: Design) -> Study:
    planned = _planned(kitchen, design)
    with kitchen.write() as db:
        return _study(StudyRepository(db, kitchen.household_id).add(**planned))


def redesign_study(kitchen: Kitchen, study_id: int, design: Design, version: int | None = None) -> Study:
    get_study(kitchen, study_id)
    planned = _planned(kitchen, design)
    with kitchen.write() as db:
        repository = StudyRepository(db, kitchen.household_id)
        stored = repository.get(study_id, lock=True)
        if repository.participants(study_id):
            raise ConflictError(_STARTED)
        if version not in (None, stored.version):
            raise ConflictError("Somebody else has changed this study. Reload it and try again.")
        return _study(repository.change(study_id, **planned, version=stored.version + 1))


def open_study(kitchen: Kitchen, study_id: int, is_open: bool) -> Study:
    with kitchen.write() as db:
        return _study(StudyRepository(db, kitchen.household_id).change(study_id, open=is_open))


def delete_study(kitchen: Kitchen, study_id: int) -> None:
    with kitchen.write() as db:
        StudyRepository(db, kitchen.household_id).remove(study_id)


def delete_participants(kitchen: Kitchen, study_id: int) -> None:
    """As after a pilot. The numbers start again from 1."""
    with kitchen.write() as db:
        StudyRepository(db, kitchen.household_id).remove_participants(study_id)


def withdraw_participant(kitchen: Kitchen, study_id: int, number: int) -> None:
    with kitchen.write() as db:
        StudyRepository(db, kitchen.household_id).withdraw(study_id, number)


def _study(row: Row[Any]) -> Study:
    return Study(row.id, row.secret, Design.model_validate(row.design), row.open, row.version)


def _planned(kitchen: Kitchen, design: Design) -> dict[str, Any]:
    """Bundles are planned once, so that later ratings and training cannot change what participants see."""
    personas, bundles = [], []
    for persona in design.personas:
        loved = dict.fromkeys((_recipe_id(kitchen, text) for text in persona.recipes), 5)
        plans = make_plans(kitchen, WEEK, design.bundles_per_persona, history=loved, guest=True)
        if len(plans) < design.bundles_per_persona:
            raise PlatewiseError(
                f"Only {len(plans)} different weeks can be made for {persona.name}. Ask for fewer."
            )
        personas.append({**persona.model_dump(), "recipes": list(loved)})
        bundles.append([[(m.recipe_key, m.side_key, m.why) for m in plan.stored.meals] for plan in plans])
    return {"design": {**design.model_dump(), "personas": personas}, "bundles": bundles}


def _recipe_id(kitchen: Kitchen, text: str) -> str:
    with kitchen.read() as db:
        repository = RecipeRepository(db, kitchen.household_id)
        with_id = repository.keys_of([text])
        if repository.by_keys(with_id.values()):
            return text
    if with_id:
        raise PlatewiseError(f"The recipe {text!r} was deleted. Restore it, or choose another.")
    titled = [
        card.id for card in find_recipes(kitchen, text).recipes if card.title.casefold() == text.casefold()
    ]
    if len(titled) != 1:
        count = "Several recipes have" if titled else "No recipe has"
        raise PlatewiseError(f"{count} the title {text!r}. Give the id, which ends the address of its page.")
    return titled[0]
