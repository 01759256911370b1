"""Study mode, for the researcher."""

import re
from typing import Annotated, Any

from fastapi import Depends, Form, Request, Response
from pydantic import BaseModel, ValidationError

from platewise.app import studies
from platewise.app.kitchen import Kitchen
from platewise.app.study_design import MOST_PERSONAS, Design
from platewise.app.study_results import study_results
from platewise.errors import PlatewiseError
from platewise.web.api.studies import in_study_mode
from platewise.web.cookies import site_url
from platewise.web.failures import status_of
from platewise.web.rendering import flash, redirect, render
from platewise.web.routing import MyKitchen, owner_only, page_router

router = page_router("/studies")
router.dependencies.append(Depends(in_study_mode))


class DesignForm(BaseModel):
    title: str = ""
    introduction: str = ""
    persona_name: list[str] = []
    persona_about: list[str] = []
    persona_recipes: list[str] = []
    layouts: list[str] = []
    bundles_per_layout: str = ""
    stars: str = ""
    questions: str = ""
    closing_question: str = ""
    version: int | None = None

    def typed(self) -> dict[str, Any]:
        """In the shape of a `Design`, but not yet checked. A persona left wholly empty is none."""
        rows = zip(self.persona_name, self.persona_about, self.persona_recipes, strict=False)
        personas = [
            {"name": name, "about": about, "recipes": _lines(recipes)}
            for name, about, recipes in rows
            if (name + about + recipes).strip()
        ]
        return self.model_dump(include=set(Design.model_fields)) | {
            "personas": personas,
            "questions": _lines(self.questions),
        }


@router.get("")
@owner_only
def list_studies(request: Request, kitchen: MyKitchen) -> Response:
    return render(request, "study/list.html", studies=studies.list_studies(kitchen))


@router.get("/new")
@owner_only
def new_study_form(request: Request, kitchen: MyKitchen, copy: int | None = None) -> Response:
    if copy is None:
        design = Design.model_construct(title="", personas=tuple(studies.suggested_personas(kitchen)))
    else:
        design = studies.get_study(kitchen, copy).design
    return _form(request, design.model_dump(), None)


@router.post("/new")
@owner_only
def create_study(request: Request, kitchen: MyKitchen, form: Annotated[DesignForm, Form()]) -> Response:
    return _save(request, kitchen, None, form)


@router.get("/{study_id}")
@owner_only
def show_study(request: Request, kitchen: MyKitchen, study_id: int) -> Response:
    study = studies.get_study(kitchen, study_id)
    link = f"{site_url(request)}/study/{study.code}"
    return render(
        request, "study/study.html", study=study, link=link, results=study_results(kitchen, study_id)
    )


@router.get("/{study_id}/design")
@owner_only
def design_form(request: Request, kitchen: MyKitchen, study_id: int) -> Response:
    study = studies.get_study(kitchen, study_id)
    return _form(request, study.design.model_dump(), study.version)


@router.post("/{study_id}/design")
@owner_only
def redesign(
    request: Request, kitchen: MyKitchen, study_id: int, form: Annotated[DesignForm, Form()]
) -> Response:
    return _save(request, kitchen, studies.get_study(kitchen, study_id).id, form)


@router.post("/{study_id}/open")
@owner_only
def open_or_close(
    request: Request, kitchen: MyKitchen, study_id: int, open: Annotated[bool, Form()]
) -> Response:
    studies.open_study(kitchen, study_id, open)
    return redirect(request, f"/studies/{study_id}")


@router.post("/{study_id}/clear")
@owner_only
def delete_answers(request: Request, kitchen: MyKitchen, study_id: int) -> Response:
    studies.delete_participants(kitchen, study_id)
    return redirect(request, f"/studies/{study_id}", "The answers are deleted.")


@router.post("/{study_id}/participants/{number}/delete")
@owner_only
def withdraw(request: Request, kitchen: MyKitchen, study_id: int, number: int) -> Response:
    studies.withdraw_participant(kitchen, study_id, number)
    return redirect(request, f"/studies/{study_id}", f"Participant {number}'s answers are deleted.")


@router.post("/{study_id}/delete")
@owner_only
def delete_study(request: Request, kitchen: MyKitchen, study_id: int) -> Response:
    studies.delete_study(kitchen, study_id)
    return redirect(request, "/studies", "The study is deleted.")


def _save(request: Request, kitchen: Kitchen, study_id: int | None, form: DesignForm) -> Response:
    try:
        design = Design.model_validate(form.typed())
        if study_id is None:
            study = studies.create_study(kitchen, design)
        else:
            study = studies.redesign_study(kitchen, study_id, design, form.version)
        return redirect(request, f"/studies/{study.id}", "Saved, and the weeks are planned.")
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        cause = re.sub("^Value error, | after validation", "", fault["msg"])
        cause = re.sub("^(Tuple|String|Input)", "it", cause)
        flash(request, f"{place.replace('_', ' ').capitalize()}: {cause}.", "error")
        return _form(request, form.typed(), form.version, 400)
    except PlatewiseError as error:
        flash(request, str(error), "error")
        return _form(request, form.typed(), form.version, status_of(error))


def _form(request: Request, design: dict[str, Any], version: int | None, status: int = 200) -> Response:
    personas = [*design["personas"], {"name": "", "about": "", "recipes": []}][:MOST_PERSONAS]
    return render(
        request, "study/design.html", status=status, design=design, personas=personas, version=version
    )


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
