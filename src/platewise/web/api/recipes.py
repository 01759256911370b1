"""Finding, reading, changing and analysing recipes."""

import itertools
from typing import Annotated, Any

from fastapi import Query, UploadFile
from pydantic import BaseModel

from platewise.app import browsing, cookbook
from platewise.app.cookbook import RecipePage
from platewise.app.cooking import Method, method_for
from platewise.app.planning import upcoming_warnings
from platewise.catalog.profile import profile_recipe
from platewise.errors import InputError, PlatewiseError
from platewise.formats.limits import RECORD_BYTES
from platewise.formats.reading import read_bytes
from platewise.web.api.recipe_models import (
    AnalysedRecipe,
    ChangedRecipe,
    RecipeEdit,
    RecipeInput,
    SavedRecipe,
    Scaling,
    Search,
    Warned,
)
from platewise.web.recipe_links import RecipeId
from platewise.web.routing import MyKitchen, api_router, upload

router = api_router("Recipes")

MOST_ANALYSED = 1000


class DeletedRecipe(BaseModel):
    id: str
    title: str


class AnalysedFile(BaseModel):
    recipes: list[AnalysedRecipe]
    #: Why records were skipped.
    reasons: list[str]


@router.get("/recipes")
def search_recipes(kitchen: MyKitchen, search: Annotated[Search, Query()]) -> RecipePage:
    """Search and filter the household's cookbook. Matches in the title come first."""
    return search.find(kitchen)


@router.post("/recipes", status_code=201, response_model=SavedRecipe)
def add_recipe(kitchen: MyKitchen, new: RecipeInput) -> Any:
    """Add a recipe to the household's cookbook. It needs a title."""
    return cookbook.add_recipe(kitchen, new.applied_to()).to_json()


@router.get("/recipes/{recipe_id}", response_model=SavedRecipe)
def get_recipe(kitchen: MyKitchen, recipe_id: RecipeId) -> Any:
    """A recipe with its nutrition, scores and allergens."""
    return cookbook.get_recipe(kitchen, recipe_id).to_json()


@router.patch("/recipes/{recipe_id}", response_model=ChangedRecipe)
def edit_recipe(kitchen: MyKitchen, recipe_id: RecipeId, edit: RecipeEdit) -> Any:
    """Change the fields that are given. A library recipe changes for this household alone."""
    stored = cookbook.get_recipe(kitchen, recipe_id).stored
    version = stored.version if edit.version is None else edit.version
    edited = cookbook.edit_recipe(kitchen, recipe_id, edit.applied_to(stored.recipe), version)
    return edited.to_json() | {"warnings": upcoming_warnings(kitchen)}


@router.delete("/recipes/{recipe_id}")
def delete_recipe(kitchen: MyKitchen, recipe_id: RecipeId) -> Warned:
    """Take a recipe out of this household's cookbook. It can be restored."""
    cookbook.delete_recipe(kitchen, recipe_id)
    return Warned(warnings=upcoming_warnings(kitchen))


@router.post("/recipes/{recipe_id}/restore", response_model=SavedRecipe)
def restore_recipe(kitchen: MyKitchen, recipe_id: RecipeId) -> Any:
    """Bring back a deleted recipe."""
    cookbook.restore_recipe(kitchen, recipe_id)
    return cookbook.get_recipe(kitchen, recipe_id).to_json()


@router.get("/deleted-recipes")
def list_deleted_recipes(kitchen: MyKitchen) -> list[DeletedRecipe]:
    """The last 200 that the household deleted."""
    return [DeletedRecipe(id=one.id, title=one.recipe.title) for one in browsing.deleted_recipes(kitchen)]


@router.get("/recipes/{recipe_id}/method")
def get_method(kitchen: MyKitchen, recipe_id: RecipeId, scaling: Annotated[Scaling, Query()]) -> Method:
    """The ingredients at any number of servings and in either units, and the steps with their timers."""
    return method_for(cookbook.get_recipe(kitchen, recipe_id).profile, scaling.servings, scaling.units)


@router.post("/analyze", response_model=AnalysedRecipe)
def analyze_recipe(kitchen: MyKitchen, recipe: RecipeInput) -> Any:
    """Read a recipe, or only some lines, into grams, nutrients and allergens. Nothing is stored."""
    return cookbook.preview_recipe(kitchen, recipe.applied_to()).to_json(None)


@router.post("/analyze/file", response_model=AnalysedFile)
@upload(RECORD_BYTES)
def analyze_file(kitchen: MyKitchen, file: UploadFile) -> Any:
    """Analyse a file in any format that can be imported, of up to 16 MB and 1,000 recipes."""
    read = read_bytes(file.file.read(), file.filename or "the file")
    records = list(itertools.islice(read, MOST_ANALYSED + 1))
    if len(records) > MOST_ANALYSED:
        raise PlatewiseError(f"The file has over {MOST_ANALYSED:,} recipes. Split it, or import it.")
    analyser = kitchen.knowledge().analyser
    recipes = [record.recipe for record in records if not isinstance(record, InputError)]
    return {
        "recipes": [profile_recipe(analyser, recipe).to_json(recipe.identifier) for recipe in recipes],
        "reasons": [str(record) for record in records if isinstance(record, InputError)],
    }
