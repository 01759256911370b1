"""The Python API. It calls the same use cases as the command line, and its results have the same names."""

import datetime as dt
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Self

from platewise.app import cookbook, household, people, planning, planning_changes, ratings, shopping, training
from platewise.app.browsing import everyones_filter
from platewise.app.exporting import export_to_path
from platewise.app.importing import ImportSummary, import_path
from platewise.app.installation import Installation
from platewise.app.jobs import run_waiting_jobs
from platewise.app.kitchen import Kitchen
from platewise.app.planning_results import Plan
from platewise.app.rating_imports import import_ratings
from platewise.app.taste import Suggestion, Taste
from platewise.catalog.cards import RecipeCard
from platewise.catalog.filters import RecipeFilter
from platewise.catalog.knowledge import Knowledge
from platewise.catalog.profile import Profile, profile_recipe
from platewise.planning.household import Member, Method, PlanRequest
from platewise.recipes.recipe import Recipe
from platewise.shopping.entries import ShoppingList

# Most programs never evaluate or eat out, so those parts load when they are called.
if TYPE_CHECKING:
    from platewise.app.dining.search import Results
    from platewise.evaluation.results import Report

__all__ = ["Member", "Plan", "Platewise", "Profile", "Recipe", "analyze"]

Place = str | os.PathLike[str]
#: One word, or several.
Words = str | Iterable[str]


def analyze(recipe: Recipe) -> Profile:
    """Work out grams, nutrients, scores and allergens with the shipped food table. Needs no home."""
    return profile_recipe(Knowledge().analyser, recipe)


class Platewise:
    """The default household of a home folder, made if need be. Bad input raises `PlatewiseError`."""

    def __init__(self, home: Place | None = None, *, empty: bool = False) -> None:
        self._kitchen = Kitchen.default(Installation(None if home is None else Path(home), empty=empty))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._kitchen.installation.close()

    def import_recipes(self, source: Place, *, shared: bool = False, dry_run: bool = False) -> ImportSummary:
        """Import a file, folder, archive or web address in any supported format."""
        return import_path(self._kitchen, os.fspath(source), shared=shared, dry_run=dry_run)

    def import_ratings(
        self, file: Place, *, scale: tuple[float, float] = (1, 5), shared: bool = False
    ) -> ImportSummary:
        """Import other people's ratings or a site's log, and retrain if that has become due."""
        summary = import_ratings(self._kitchen, Path(file), scale=scale, shared=shared)
        training.queue_due_training(self._kitchen)
        run_waiting_jobs(self._kitchen.installation)
        return summary

    def export(self, file: Place, format: str | None = None, *, own_only: bool = False) -> int:
        """Write the cookbook to a new file, whose ending chooses the format. Return the number of recipes."""
        return export_to_path(self._kitchen, Path(file), format, own_only=own_only)

    def add_recipe(self, recipe: Recipe) -> str:
        """Return the new recipe's id."""
        return cookbook.add_recipe(self._kitchen, recipe).stored.id

    def recipe(self, recipe_id: str) -> Profile:
        return cookbook.get_recipe(self._kitchen, recipe_id).profile

    def search(
        self,
        words: str = "",
        *,
        avoid: Words = (),
        diet: Words = (),
        course: str | None = None,
        max_minutes: int | None = None,
        limit: int = 20,
    ) -> list[RecipeCard]:
        wanted = self._filter(avoid, diet, course, max_minutes)
        return cookbook.find_recipes(self._kitchen, words, wanted, limit=max(limit, 0)).recipes

    def add_member(self, member: Member) -> Member:
        """Every plan keeps to the member's allergies, diets and dislikes."""
        return household.save_member(self._kitchen, member)

    def rate(self, recipe_id: str, stars: float, *, member: str | None = None) -> None:
        """Give 1 to 5 stars. They count at once."""
        rater = None if member is None else household.member_called(self._kitchen, member).id
        ratings.rate(self._kitchen, recipe_id, stars, member=rater)

    def train(self, model: str = "hybrid", *, seed: int = 0) -> None:
        training.train(self._kitchen, model, seed)

    def recommend(
        self,
        user: str | int | None = None,
        *,
        k: int = 10,
        model: str = "hybrid",
        health: float = 0,
        avoid: Words = (),
        diet: Words = (),
        course: str | None = None,
        max_minutes: int | None = None,
    ) -> list[Suggestion]:
        """Return the best unrated recipes for an imported user, or else for the household."""
        kitchen = self._kitchen
        eaters = people.household(kitchen) if user is None else people.imported_users(kitchen, [str(user)])
        wanted = self._filter(avoid, diet, course, max_minutes)
        return Taste(kitchen).recommend(eaters, k, model=model, health=health, only=wanted)

    def predict(self, pairs: Iterable[tuple[str, str]], *, model: str = "hybrid") -> list[float | None]:
        """Predict the rating of each (user id, recipe id), on the imported scale."""
        return Taste(self._kitchen).predict([(str(user), str(recipe)) for user, recipe in pairs], model)

    def similar(self, recipe_id: str, k: int = 10) -> list[Suggestion]:
        """Return the most alike of the recipes that everybody may eat."""
        return Taste(self._kitchen).similar(recipe_id, k, everyones_filter(self._kitchen))

    def evaluate(
        self, name: str = "all", *, output: Place | None = None, effort: float = 1, seed: int = 0
    ) -> "Report":
        """Run the papers' protocols on the imported ratings. `output` is a folder for the report."""
        from platewise.app.evaluating import evaluate

        folder = None if output is None else Path(output)
        return evaluate(self._kitchen, name, output=folder, effort=effort, seed=seed)

    def plan(
        self,
        user: str | int | None = None,
        *,
        days: int = 7,
        start: dt.date | None = None,
        people: float | None = None,
        avoid: Words = (),
        diet: Words = (),
        max_minutes: int | None = None,
        budget: float | None = None,
        rules: Words = (),
        use_up: Words = (),
        lunches: bool = False,
        locks: Mapping[int, str] | None = None,
        method: Method = "search",
        preset: str | None = None,
        effort: float = 1,
        seed: int = 0,
        save: bool = False,
    ) -> Plan:
        """Plan for an imported user, or else for the household. The options are those of `platewise plan`."""
        request = PlanRequest(
            start=start,
            days=days,
            people=people,
            avoid=_several(avoid),
            diets=_several(diet),
            max_minutes=max_minutes,
            budget=budget,
            rules=_several(rules),
            use_up=_several(use_up),
            lunches=lunches,
            locks=locks or {},
            method=method,
            preset=preset,
            effort=effort,
            seed=seed,
            user=None if user is None else str(user),
        )
        return planning.make_plan(self._kitchen, request, save=save)

    def swap(self, date: dt.date, recipe_id: str | None = None) -> Plan:
        """Change a saved dinner to this recipe, or else to the best alternative."""
        return planning_changes.swap(self._kitchen, date, recipe_id)

    def shopping(self, plan: Plan | None = None) -> ShoppingList:
        """Return the list for this plan, or else for the saved one."""
        if plan is None:
            return shopping.shopping_list(self._kitchen)
        return shopping.list_for_plan(self._kitchen, plan)

    def restaurants(
        self, words: str = "", *, near: str = "", open_now: bool = False, diet: Words = ()
    ) -> "Results":
        """Search the imported restaurants. `near` is a town, or a point such as "55.68,12.57"."""
        from platewise.app.dining.search import find_restaurants, locate
        from platewise.dining.search.query import Search

        search = Search(words, locate(self._kitchen, near), open_now=open_now, diets=_several(diet))
        return find_restaurants(self._kitchen, search)

    def _filter(self, avoid: Words, diet: Words, course: str | None, max_minutes: int | None) -> RecipeFilter:
        table = self._kitchen.knowledge().table
        return RecipeFilter.of(
            table, avoid=_several(avoid), diets=_several(diet), course=course, max_minutes=max_minutes
        )


def _several(words: Words) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)
