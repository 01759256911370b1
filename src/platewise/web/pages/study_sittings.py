"""Study mode, for participants. Their link is all that they need."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Form, Request, Response
from fastapi.concurrency import run_in_threadpool

from platewise.app import study_sittings as sittings
from platewise.app.study_design import Layout
from platewise.errors import PlatewiseError
from platewise.web.api.pictures import get_picture
from platewise.web.api.studies import in_study_mode
from platewise.web.cookies import SITTING, client_address, set_cookie
from platewise.web.pages.accounts import Text
from platewise.web.pages.week_cards import cards_of
from platewise.web.rendering import flash, redirect, render
from platewise.web.routing import TheInstallation, page_router, public

router = page_router()
router.dependencies.append(Depends(in_study_mode))
REMEMBERED_SECONDS = 7 * 86400


async def _values(request: Request) -> list[int]:
    """Each question's radio buttons need a name of their own."""
    form = await request.form()
    texts = (str(form.get(f"value-{number}", "")) for number in range(len(form)))
    return [int(text) for text in texts if text.isdecimal() and len(text) == 1]


@router.get("/study/{code}")
@public
def introduction(request: Request, installation: TheInstallation, code: str) -> Response:
    design = sittings.design_behind(installation, code)
    begun = sittings.begun_sitting(installation, code, request.cookies.get(SITTING, ""))
    return render(request, "study/join.html", design=design, begun=begun)


@router.post("/study/{code}")
@public
def join(request: Request, installation: TheInstallation, code: str, after: Text = "") -> Response:
    """A browser carries on with its sitting, unless a new participant takes over `after` that one."""
    secret = request.cookies.get(SITTING, "")
    begun = sittings.begun_sitting(installation, code, secret)
    if begun is None or after == str(begun.number):
        secret = sittings.join(installation, code, client_address(request))
    response = redirect(request, f"/sittings/{secret}")
    set_cookie(request, response, SITTING, secret, REMEMBERED_SECONDS)
    return response


@router.get("/sittings/{secret}")
@public
def present_step(request: Request, installation: TheInstallation, secret: str) -> Response:
    sitting, here = sittings.sitting_of(installation, secret), f"/sittings/{secret}"
    week = sitting.week()
    cards = [
        replace(card, link=(link := f"{here}/recipes/{card.meal.recipe_key}"), picture=f"{link}/picture")
        for card in (cards_of(sitting.kitchen, week) if week else ())
    ]
    return render(request, "study/step.html", sitting=sitting, design=sitting.design, here=here, cards=cards)


@router.post("/sittings/{secret}")
@public
def answer(
    request: Request,
    installation: TheInstallation,
    secret: str,
    number: Annotated[int, Form()],
    values: Annotated[list[int], Depends(_values)],
    favourite: Annotated[Layout | None, Form()] = None,
    text: Text = "",
) -> Response:
    sittings.sitting_of(installation, secret)
    try:
        sittings.answer(installation, secret, number, values, favourite, text)
    except PlatewiseError as error:
        flash(request, str(error), "error")
    return redirect(request, f"/sittings/{secret}")


@router.get("/sittings/{secret}/recipes/{key}")
@public
def recipe(request: Request, installation: TheInstallation, secret: str, key: int) -> Response:
    stored = sittings.sitting_of(installation, secret).recipe(key)
    return render(request, "study/recipe.html", recipe=stored.recipe, back=f"/sittings/{secret}")


@router.get("/sittings/{secret}/recipes/{key}/picture")
@public
async def picture(installation: TheInstallation, secret: str, key: int) -> Response:
    sitting = await run_in_threadpool(sittings.sitting_of, installation, secret)
    stored = await run_in_threadpool(sitting.recipe, key)
    return await get_picture(sitting.kitchen, stored.id, v="study")
