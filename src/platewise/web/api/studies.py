"""Study mode: the researcher's routes, and the participants', which need a link and no login."""

from typing import Literal

from fastapi import Depends, Request, Response
from pydantic import BaseModel, Field

from platewise.app import studies, study_results, study_sittings
from platewise.app.planning_results import Plan
from platewise.app.studies import Study
from platewise.app.study_design import Design, Layout, Persona, Step
from platewise.app.study_results import StudyResults
from platewise.web.cookies import client_address
from platewise.web.routing import MyKitchen, TheInstallation, api_router, owner_only, public

SHEETS = {
    "answers": study_results.answers_csv,
    "tests": study_results.tests_csv,
    "bundles": study_results.bundles_csv,
}


def in_study_mode(installation: TheInstallation) -> None:
    studies.require_study_mode(installation)


router = api_router("Study mode")
router.dependencies.append(Depends(in_study_mode))


class Opening(BaseModel, extra="forbid"):
    open: bool


class Invitation(BaseModel):
    title: str
    introduction: str


class Joined(BaseModel):
    secret: str


class NextStep(BaseModel):
    participant: int
    number: int = Field(description="Of the present step, from 0.")
    of: int
    step: Step | None = Field(description="Null once all are done.")
    persona: Persona
    week: Plan | None
    stars: int
    questions: list[str]
    layouts: list[Layout]
    closing_question: str


class Answer(BaseModel, extra="forbid"):
    number: int = Field(ge=0, description="Of the step that this answers.")
    values: list[int] = Field(
        [], max_length=100, description="A bundle's stars, or a number for each question."
    )
    favourite: Layout | None = Field(None, description="For the vote.")
    text: str = Field("", description="For the vote: the answer to the closing question.")


@router.get("/studies")
@owner_only
def list_studies(kitchen: MyKitchen) -> list[Study]:
    """Newest first. All of these routes answer 404 while study mode is off."""
    return studies.list_studies(kitchen)


@router.post("/studies", status_code=201)
@owner_only
def create_study(kitchen: MyKitchen, design: Design) -> Study:
    """Plans each persona's weeks. The study is closed until it is opened."""
    return studies.create_study(kitchen, design)


@router.get("/studies/{study_id}")
@owner_only
def get_study(kitchen: MyKitchen, study_id: int) -> Study:
    """Its design, and the code in the participants' link."""
    return studies.get_study(kitchen, study_id)


@router.put("/studies/{study_id}")
@owner_only
def redesign_study(kitchen: MyKitchen, study_id: int, design: Design, version: int | None = None) -> Study:
    """Only while it has no participants."""
    return studies.redesign_study(kitchen, study_id, design, version)


@router.patch("/studies/{study_id}")
@owner_only
def open_or_close_study(kitchen: MyKitchen, study_id: int, given: Opening) -> Study:
    """A closed study takes no participants and no answers."""
    return studies.open_study(kitchen, study_id, given.open)


@router.delete("/studies/{study_id}", status_code=204)
@owner_only
def delete_study(kitchen: MyKitchen, study_id: int) -> None:
    """Its answers go too."""
    studies.delete_study(kitchen, study_id)


@router.delete("/studies/{study_id}/answers", status_code=204)
@owner_only
def delete_all_answers(kitchen: MyKitchen, study_id: int) -> None:
    """Delete every participant, as after a pilot. The numbers start again from 1."""
    studies.delete_participants(kitchen, study_id)


@router.delete("/studies/{study_id}/participants/{number}", status_code=204)
@owner_only
def withdraw_participant(kitchen: MyKitchen, study_id: int, number: int) -> None:
    """Delete one participant's answers. Nobody else gets their number."""
    studies.withdraw_participant(kitchen, study_id, number)


@router.get("/studies/{study_id}/results")
@owner_only
def get_results(kitchen: MyKitchen, study_id: int) -> StudyResults:
    """Every answer with its time, the votes, and paired t-tests."""
    return study_results.study_results(kitchen, study_id)


@router.get(
    "/studies/{study_id}/{sheet}.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
@owner_only
def export_sheet(
    kitchen: MyKitchen, study_id: int, sheet: Literal["answers", "tests", "bundles"]
) -> Response:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    headers = {"content-disposition": f'attachment; filename="study-{study_id}-{sheet}.csv"'}
    return Response(SHEETS[sheet](kitchen, study_id), headers=headers, media_type="text/csv")


@router.get("/study/{code}")
@public
def read_invitation(installation: TheInstallation, code: str) -> Invitation:
    """What a participant reads before joining."""
    return Invitation.model_validate(study_sittings.design_behind(installation, code), from_attributes=True)


@router.post("/study/{code}", status_code=201)
@public
def join_study(request: Request, installation: TheInstallation, code: str) -> Joined:
    """Become a participant. The secret names the sitting in the routes below."""
    return Joined(secret=study_sittings.join(installation, code, client_address(request)))


@router.get("/sittings/{secret}")
@public
def get_next_step(installation: TheInstallation, secret: str) -> NextStep:
    """What the participant is asked now."""
    sitting = study_sittings.sitting_of(installation, secret)
    return NextStep.model_construct(
        participant=sitting.number,
        number=sitting.done,
        of=len(sitting.steps),
        step=sitting.step,
        persona=sitting.persona,
        week=sitting.week(),
        stars=sitting.design.stars,
        questions=list(sitting.design.questions),
        layouts=list(sitting.design.layouts),
        closing_question=sitting.design.closing_question,
    )


@router.post("/sittings/{secret}")
@public
def answer_step(installation: TheInstallation, secret: str, given: Answer) -> NextStep:
    """The first answer to a step stands. Its time runs from the answer before."""
    study_sittings.answer(installation, secret, given.number, given.values, given.favourite, given.text)
    return get_next_step(installation, secret)
