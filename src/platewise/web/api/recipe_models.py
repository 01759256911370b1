"""What the recipe routes take and give. Field names are those of the command line's JSON."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from platewise.app import browsing
from platewise.app.cookbook import Order, RecipePage, find_recipes
from platewise.app.kitchen import Kitchen
from platewise.app.planning_results import MealWarning
from platewise.catalog.filters import RecipeFilter
from platewise.formats.limits import RECIPE_CHARACTERS, RECIPE_LINES
from platewise.health.fsa import Light
from platewise.ingredients.results import Match, Status
from platewise.recipes.recipe import Recipe
from platewise.shopping.measures import Units

Word = Annotated[str, Field(max_length=100)]
Text = Annotated[str, Field(max_length=RECIPE_CHARACTERS)]
Lines = Annotated[tuple[Text, ...], Field(max_length=RECIPE_LINES)]
Minutes = Annotated[int, Field(ge=0, le=1_000_000)]
Address = Annotated[str, Field(max_length=2000, pattern=r"(?i)^https?://\S+$")]
Figures = dict[str, float | None]


class Restrictions(BaseModel):
    avoid: list[Word] = Field([], max_length=50, description="Allergens or foods.")
    diet: list[Word] = Field([], max_length=20)
    course: Word | None = None
    cuisine: Word | None = None
    max_minutes: int | None = Field(None, ge=1, le=1_000_000)
    suitable: bool = Field(False, description="Add the limits of the household and all of its members.")

    def filter(self, kitchen: Kitchen) -> RecipeFilter:
        asked = RecipeFilter.of(
            kitchen.catalog().table,
            avoid=self.avoid,
            diets=self.diet,
            course=self.course,
            cuisine=self.cuisine,
            max_minutes=self.max_minutes,
        )
        return asked | browsing.everyones_filter(kitchen) if self.suitable else asked


class Search(Restrictions):
    q: str = Field("", max_length=500, description="Words of the title, ingredients, description or tags.")
    shelf: browsing.Shelf = Field("all", description="`ours` is what the household added or edited.")
    max_fsa: int | None = Field(None, ge=4, le=12, description="The FSA score: 4 is best and 12 worst.")
    max_ingredients: int | None = Field(None, ge=1, le=RECIPE_LINES)
    order: Order = "relevance"
    offset: int = Field(0, ge=0, le=10_000_000)
    limit: int = Field(24, ge=1, le=500)

    def find(self, kitchen: Kitchen) -> RecipePage:
        return find_recipes(
            kitchen,
            self.q,
            self.filter(kitchen),
            among=browsing.keys_on(kitchen, self.shelf),
            max_fsa=self.max_fsa,
            max_ingredients=self.max_ingredients,
            order=self.order,
            offset=self.offset,
            limit=self.limit,
        )


class Scaling(BaseModel):
    servings: float | None = Field(None, ge=0.1, le=100_000)
    units: Units | None = Field(None, description="By default, as written.")


class RecipeInput(BaseModel, extra="forbid"):
    title: str = Field("", max_length=1000)
    ingredients: Lines = Field((), description="A line that ends in a colon is a heading.")
    steps: Lines = Field((), description="A step that starts with `# ` is a heading.")
    servings: float | None = Field(None, ge=0.01, le=100_000)
    yield_text: Word | None = None
    minutes: Minutes | None = None
    prep_minutes: Minutes | None = None
    cook_minutes: Minutes | None = None
    description: Text = ""
    notes: Text = ""
    category: Word | None = None
    cuisine: Word | None = None
    tags: tuple[Word, ...] = Field((), max_length=200)
    url: Address | None = None
    image_url: Address | None = Field(None, description="The server fetches it once, if there is no photo.")
    measures: Literal["us", "metric", "uk", "australian"] | None = Field(None, description="Whose cups.")
    incomplete: bool = Field(False, description="Ingredients are missing, so no allergy filter may pass it.")

    def applied_to(self, recipe: Recipe | None = None) -> Recipe:
        """Fields that were not given stay as they are."""
        given = self.model_dump(include=set(RecipeInput.model_fields), exclude_unset=True)
        return replace(recipe or Recipe(""), **given)


class RecipeEdit(RecipeInput):
    version: int | None = Field(None, ge=0, lt=2**31, description="If given, a stale edit gets 409.")


class ReadLine(BaseModel):
    text: str
    quantity: float | None
    unit: str | None
    name: str | None
    food: str | None
    grams: float | None
    allergens: list[str]
    status: Status
    match: Match
    optional: bool
    doubt: str | None


class HealthScores(BaseModel):
    pyramid_dinner: float | None
    pyramid_week: float | None
    fsa: int | None
    who: int | None
    nutri_score: str | None


class AnalysedRecipe(BaseModel, extra="allow"):
    """Null is unknown."""

    id: str | None
    title: str
    servings: float | None
    servings_estimated: bool
    minutes: int | None
    minutes_estimated: bool
    course: str
    cuisine: str | None
    protein: str | None
    key_ingredients: list[str]
    equipment: list[str]
    lines: list[ReadLine]
    per_serving: Figures
    pyramid_g: Figures
    scores: HealthScores
    lights: dict[str, Light | None]
    reference_intake: Figures
    allergens: list[str] = Field(description="Those that were found. Unless `exact`, there may be others.")
    allergen_causes: dict[str, list[str]]
    unknown_in_steps: list[str] = Field(description="What a step adds under a name that is not known.")
    exact: bool
    check_the_label: list[str]
    diets: list[str] | None
    breaks_diets: dict[str, list[str]]
    coverage: float | None


class SavedRecipe(AnalysedRecipe):
    description: str
    ingredients: list[str]
    steps: list[str]
    notes: str
    category: str | None
    tags: list[str]
    url: str | None
    image_url: str | None
    measures: str | None
    yield_text: str | None
    prep_minutes: int | None
    cook_minutes: int | None
    shared: bool = Field(description="It is the library's. An edit makes a version for this household.")
    deleted: bool
    version: int


class Warned(BaseModel):
    warnings: list[MealWarning] = Field(description="The saved meals, from today on, that break a limit now.")


class ChangedRecipe(SavedRecipe, Warned):
    pass
