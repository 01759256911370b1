"""The review queue, and putting a food name right."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Query, Request, Response
from pydantic import ValidationError
from starlette.datastructures import FormData

from platewise.app import review
from platewise.app.kitchen import Kitchen
from platewise.app.review import LONGEST_NAME, AllergenRemovalError
from platewise.errors import NotFoundError, PlatewiseError, StorageError
from platewise.foods.vocabulary import ALLERGENS, DIETS
from platewise.web.api.review import Fix, FoodFacts, NewFood, Undoing
from platewise.web.pages.cookbook_parts import Posted, cookbook_page, fault_in, report_change
from platewise.web.rendering import local_path, redirect
from platewise.web.routing import MyKitchen, page_router

QUEUE = "/cookbook/review"
PAGE_SIZE = 30
_LISTS = ("allergens", "breaks_diets")

router = page_router(QUEUE)


@router.get("")
def queue_page(request: Request, kitchen: MyKitchen, offset: Annotated[int, Query(ge=0)] = 0) -> Response:
    items, knowledge = review.review_queue(kitchen), kitchen.knowledge()
    return cookbook_page(
        request,
        "review",
        items=items[offset : offset + PAGE_SIZE],
        total=len(items),
        offset=offset,
        limit=PAGE_SIZE,
        corrections=knowledge.corrections,
        own={food.name for food in knowledge.foods},
    )


@router.get("/name")
def name_page(
    request: Request, kitchen: MyKitchen, name: Annotated[str, Query(max_length=2000)] = "", next: str = ""
) -> Response:
    """With no name, it offers only a new food."""
    own = [FoodFacts.of(food).model_dump() for food in kitchen.knowledge().foods if food.name == name]
    typed = {field: ["none"] if value == [] else value for field, value in own[0].items()} if own else {}
    return _name_page(request, kitchen, {"name": name[:LONGEST_NAME], "next": next} | typed, own=bool(own))


@router.post("/fix")
def fix(request: Request, kitchen: MyKitchen, form: Posted) -> Response:
    def change(typed: dict[str, Any]) -> str:
        done = Fix.model_validate({**typed, "food": typed.get("other") or typed.get("food", "")}).apply(
            kitchen
        )
        return f"“{typed['name']}” now means {done.food} in all your recipes."

    return _attempt(request, kitchen, form, change)


@router.post("/food")
def add_food(request: Request, kitchen: MyKitchen, form: Posted) -> Response:
    def change(typed: dict[str, Any]) -> str:
        # Only a tick on "none" means none. With no tick at all, it stays unknown.
        lists = {name: [word for word in typed[name] if word != "none"] for name in _LISTS if name in typed}
        food = NewFood.model_validate(typed | lists).apply(kitchen)
        unknown = " Until you give its allergens and diets, its recipes pass no allergy or diet filter."
        return f"Saved {food.name}." + unknown * (len(lists) < len(_LISTS))

    return _attempt(request, kitchen, form, change, own=True)


@router.post("/undo")
def undo(request: Request, kitchen: MyKitchen, form: Posted) -> Response:
    def change(typed: dict[str, Any]) -> str:
        undoing = Undoing.model_validate(typed)
        review.undo(kitchen, undoing.name, confirmed=undoing.confirmed)
        return f"“{undoing.name}” is read as it was before."

    return _attempt(request, kitchen, form, change)


def _attempt(
    request: Request,
    kitchen: Kitchen,
    form: FormData,
    change: Callable[[dict[str, Any]], str],
    own: bool = False,
) -> Response:
    typed: dict[str, Any] = {
        name: form.getlist(name) if name in _LISTS else text.strip()
        for name, text in form.items()
        if isinstance(text, str) and text.strip()
    }
    back = local_path(typed.get("next", QUEUE))
    try:
        message = change(typed)
    except AllergenRemovalError as warning:
        fields = [(name, value) for name, value in form.multi_items() if name != "csrf"]
        return cookbook_page(request, "confirm", warning=str(warning), fields=fields, back=back)
    except (NotFoundError, StorageError):
        raise
    except (PlatewiseError, ValidationError) as error:
        return _name_page(request, kitchen, typed, own=own, fault=fault_in(error))
    report_change(request, kitchen, message)
    return redirect(request, back)


def _name_page(
    request: Request, kitchen: Kitchen, typed: dict[str, Any], *, own: bool, fault: str | None = None
) -> Response:
    knowledge, name = kitchen.knowledge(), typed.get("name", "")[:LONGEST_NAME]
    line = knowledge.analyser.line(name)
    likely = [part.food for part in line.parts] + review.suggest_foods(knowledge.table, name, 6)
    return cookbook_page(
        request,
        "correction",
        400 if fault else 200,
        name=name,
        line=line,
        typed=typed,
        back=local_path(typed.get("next") or QUEUE),
        likely=list(dict.fromkeys(likely))[:6],
        own=own or not name,
        fault=fault,
        allergens=ALLERGENS,
        diets=DIETS,
    )
