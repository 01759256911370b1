"""Writing a recipe and changing one. Whatever goes wrong, the form comes back as it was typed."""

import hashlib
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.datastructures import FormData, UploadFile

from platewise.app import cookbook
from platewise.app.kitchen import Kitchen
from platewise.catalog.profile import Profile
from platewise.errors import ConflictError, PlatewiseError
from platewise.formats.limits import PICTURE_BYTES
from platewise.recipes.kinds import COURSES, CUISINES
from platewise.recipes.recipe import Recipe
from platewise.store.recipes import StoredRecipe
from platewise.web.api.pictures import PHOTO_FORM_BYTES
from platewise.web.api.recipe_models import RecipeInput
from platewise.web.failures import status_of
from platewise.web.pages.cookbook_parts import Posted, cookbook_page, fault_in, report_change
from platewise.web.recipe_links import RecipeId, recipe_url
from platewise.web.rendering import redirect
from platewise.web.routing import MyKitchen, page_router, upload

router = page_router()

FIELDS = {
    "title": "Title",
    "description": "Description",
    "servings": "Serves",
    "minutes": "Minutes in all",
    "ingredients": "Ingredients",
    "steps": "Steps",
    "notes": "Notes",
    "category": "Course",
    "cuisine": "Cuisine",
    "tags": "Tags",
    "url": "Where it comes from",
    "measures": "Cups and spoons",
    "incomplete": "Some ingredients are missing",
}
_SEPARATORS = {"ingredients": "\n", "steps": "\n", "tags": ", "}
_BLANK = Recipe("")


@dataclass(frozen=True)
class Draft:
    """The form's fields as text, with a digest of what each held when the form was opened."""

    fields: dict[str, str]
    opened_as: dict[str, str]

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        fields = {name: _shown(name, getattr(recipe, name)) for name in FIELDS}
        return cls(fields, {name: _digest(text) for name, text in fields.items()})

    @classmethod
    def posted(cls, form: FormData) -> Self:
        fields = {name: str(form.get(name, "")).replace("\r\n", "\n").strip() for name in FIELDS}
        return cls(fields, {name: str(form.get(f"opened-{name}", "")) for name in FIELDS})

    def merged(self, recipe: Recipe) -> tuple["Draft", dict[str, str]]:
        """Take in what others have saved meanwhile. Also return their text where both changed a field."""
        now = Draft.of(recipe)
        mine = {name: text for name, text in self.fields.items() if _digest(text) != self.opened_as[name]}
        clashes = {
            name: now.fields[name]
            for name, text in mine.items()
            if now.opened_as[name] != self.opened_as[name] and now.fields[name] != text
        }
        return Draft(now.fields | mine, now.opened_as), clashes

    def applied_to(self, recipe: Recipe) -> Recipe:
        """Untouched fields stay exactly as they are, even where the form could not have written them."""
        shown = Draft.of(recipe).fields
        changes = {name: _read(name, text) for name, text in self.fields.items() if text != shown[name]}
        return RecipeInput(**changes).applied_to(recipe)


@router.get("/cookbook/new")
def new_page(request: Request, kitchen: MyKitchen) -> Response:
    return _editor(request, kitchen, Draft.of(_BLANK), None)


@router.post("/cookbook/new")
@upload(PHOTO_FORM_BYTES)
def add(request: Request, kitchen: MyKitchen, form: Posted) -> Response:
    return _save(request, kitchen, form, None)


@router.post("/cookbook/reading")
def reading_part(request: Request, kitchen: MyKitchen, form: Posted) -> Response:
    """The part of the editor that its script keeps up to date."""
    return cookbook_page(request, "reading", profile=_preview(kitchen, Draft.posted(form)))


@router.get("/recipes/{recipe_id}/edit")
def edit_page(request: Request, kitchen: MyKitchen, recipe_id: RecipeId) -> Response:
    stored = cookbook.get_recipe(kitchen, recipe_id).stored
    return _editor(request, kitchen, Draft.of(stored.recipe), stored)


@router.post("/recipes/{recipe_id}/edit")
@upload(PHOTO_FORM_BYTES)
def edit(request: Request, kitchen: MyKitchen, recipe_id: RecipeId, form: Posted) -> Response:
    return _save(request, kitchen, form, cookbook.get_recipe(kitchen, recipe_id, deleted_too=True).stored)


def _save(request: Request, kitchen: Kitchen, form: FormData, stored: StoredRecipe | None) -> Response:
    draft, chosen = Draft.posted(form), form.get("photo")
    photo = chosen.file.read() if isinstance(chosen, UploadFile) else None
    again = partial(_editor, request, kitchen, stored=stored, lost_photo=bool(photo))
    if "check" in form:
        return again(draft)
    try:
        if stored is None:
            added = cookbook.add_recipe(kitchen, draft.applied_to(_BLANK), photo)
            return redirect(request, recipe_url(added.stored.id), "Added to your cookbook.")
        draft, clashes = draft.merged(stored.recipe)
        if clashes:
            return again(draft, status=409, theirs=clashes)
        recipe = draft.applied_to(stored.recipe)
        # A new photo alone is no edit, so a later import may still bring the recipe up to date.
        if recipe != stored.recipe:
            cookbook.edit_recipe(kitchen, stored.id, recipe, stored.version, photo)
        elif photo:
            cookbook.set_photo(kitchen, stored.id, photo)
        if "remove_photo" in form and not photo:
            cookbook.set_photo(kitchen, stored.id, None)
    except ConflictError:
        return again(draft, status=409, fault="Somebody saved this recipe at the same moment. Save it again.")
    except (PlatewiseError, ValidationError) as error:
        status = status_of(error) if isinstance(error, PlatewiseError) else 400
        return again(draft, status=status, fault=fault_in(error))
    report_change(request, kitchen, "Saved.")
    return redirect(request, recipe_url(stored.id))


def _editor(
    request: Request,
    kitchen: Kitchen,
    draft: Draft,
    stored: StoredRecipe | None,
    status: int = 200,
    **trouble: Any,
) -> Response:
    return cookbook_page(
        request,
        "editor",
        status,
        draft=draft.fields,
        opened_as=draft.opened_as,
        stored=stored,
        has_photo=bool(stored and cookbook.get_photo(kitchen, stored.id)),
        profile=_preview(kitchen, draft),
        photo_bytes=PICTURE_BYTES,
        names=FIELDS,
        courses=COURSES[:-1],
        cuisines=CUISINES[1:],
        **{"fault": None, "theirs": None, "lost_photo": False, **trouble},
    )


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _preview(kitchen: Kitchen, draft: Draft) -> Profile | None:
    # A half-typed address has no bearing on the reading.
    try:
        return cookbook.preview_recipe(kitchen, Draft(draft.fields | {"url": ""}, {}).applied_to(_BLANK))
    except (PlatewiseError, ValidationError):
        return None


def _shown(name: str, value: Any) -> str:
    if name in _SEPARATORS:
        return _SEPARATORS[name].join(value).strip()
    if isinstance(value, bool):
        return "on" * value
    return f"{value:g}" if isinstance(value, float) else str(value or "").strip()


def _read(name: str, text: str) -> Any:
    if name in _SEPARATORS:
        return [part.strip() for part in text.split(_SEPARATORS[name][0]) if part.strip()]
    return text or RecipeInput.model_fields[name].default
