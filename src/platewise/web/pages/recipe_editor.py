"""Writing a recipe and changing one. Whatever goes wrong, the form comes back as it was typed."""

from dataclasses import dataclass
from typing import Any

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
    """The form's fields, as text."""

    fields: dict[str, str]

    @classmethod
    def of(cls, recipe: Recipe) -> "Draft":
        return cls({name: _shown(name, getattr(recipe, name)) for name in FIELDS})

    @classmethod
    def posted(cls, form: FormData) -> "Draft":
        return cls({name: str(form.get(name, "")).replace("\r\n", "\n").strip() for name in FIELDS})

    def differences(self, recipe: Recipe) -> dict[str, str]:
        """Return the recipe's text for each field in which it differs from the draft."""
        return {name: text for name, text in Draft.of(recipe).fields.items() if text != self.fields[name]}

    def applied_to(self, recipe: Recipe) -> Recipe:
        """Untouched fields stay exactly as they are, even where the form could not have written them."""
        changes = {name: _read(name, self.fields[name]) for name in self.differences(recipe)}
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
    return _editor(request, kitchen, Draft.of(stored.recipe), stored, stored.version)


@router.post("/recipes/{recipe_id}/edit")
@upload(PHOTO_FORM_BYTES)
def edit(request: Request, kitchen: MyKitchen, recipe_id: RecipeId, form: Posted) -> Response:
    return _save(request, kitchen, form, cookbook.get_recipe(kitchen, recipe_id, deleted_too=True).stored)


def _save(request: Request, kitchen: Kitchen, form: FormData, stored: StoredRecipe | None) -> Response:
    draft, chosen = Draft.posted(form), form.get("photo")
    photo = chosen.file.read() if isinstance(chosen, UploadFile) else None
    typed_version = str(form.get("version", ""))[:9]
    version = int(typed_version) if typed_version.isdecimal() else -1
    if "check" in form:
        return _editor(request, kitchen, draft, stored, version, lost_photo=bool(photo))
    try:
        if stored is None:
            added = cookbook.add_recipe(kitchen, draft.applied_to(_BLANK), photo)
            return redirect(request, recipe_url(added.stored.id), "Added to your cookbook.")
        recipe = draft.applied_to(stored.recipe)
        # A new photo alone is no edit, so a later import may still bring the recipe up to date.
        if recipe != stored.recipe:
            cookbook.edit_recipe(kitchen, stored.id, recipe, version, photo)
        elif photo:
            cookbook.set_photo(kitchen, stored.id, photo)
        if "remove_photo" in form and not photo:
            cookbook.set_photo(kitchen, stored.id, None)
    except ConflictError:
        assert stored is not None
        now = cookbook.get_recipe(kitchen, stored.id, deleted_too=True).stored
        theirs = draft.differences(now.recipe)
        return _editor(request, kitchen, draft, now, now.version, 409, theirs=theirs, lost_photo=bool(photo))
    except (PlatewiseError, ValidationError) as error:
        status = status_of(error) if isinstance(error, PlatewiseError) else 400
        return _editor(
            request, kitchen, draft, stored, version, status, fault=fault_in(error), lost_photo=bool(photo)
        )
    report_change(request, kitchen, "Saved.")
    return redirect(request, recipe_url(stored.id))


def _editor(
    request: Request,
    kitchen: Kitchen,
    draft: Draft,
    stored: StoredRecipe | None,
    version: int = 0,
    status: int = 200,
    **trouble: Any,
) -> Response:
    return cookbook_page(
        request,
        "editor",
        status,
        draft=draft.fields,
        stored=stored,
        version=version,
        has_photo=bool(stored and cookbook.get_photo(kitchen, stored.id)),
        profile=_preview(kitchen, draft),
        photo_bytes=PICTURE_BYTES,
        names=FIELDS,
        courses=COURSES[:-1],
        cuisines=CUISINES[1:],
        **{"fault": None, "theirs": None, "lost_photo": False, **trouble},
    )


def _preview(kitchen: Kitchen, draft: Draft) -> Profile | None:
    # A half-typed address has no bearing on the reading.
    try:
        return cookbook.preview_recipe(kitchen, Draft(draft.fields | {"url": ""}).applied_to(_BLANK))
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
