"""The review queue, corrections, and the food table."""

import math
from dataclasses import replace
from typing import Annotated, Self

from fastapi import Query
from pydantic import BaseModel, Field

from platewise.app import review
from platewise.app.kitchen import Kitchen
from platewise.app.planning import upcoming_warnings
from platewise.app.review import LONGEST_NAME, Completion, ReviewItem
from platewise.catalog.knowledge import OwnFood
from platewise.foods.food import Food
from platewise.foods.vocabulary import NUTRIENTS
from platewise.ingredients.results import Correction
from platewise.web.api.recipe_models import Warned, Word
from platewise.web.routing import MyKitchen, api_router

router = api_router("Foods and review")

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Weight = Annotated[float | None, Field(gt=0, le=50_000, description="What one of them weighs.")]
Per100g = Annotated[float | None, Field(ge=0, le=40_000, description="In 100 g. Null is unknown.")]
Words = Annotated[list[Word] | None, Field(max_length=20, description="Null is unknown, and empty is none.")]


class Undoing(BaseModel):
    name: Name
    confirmed: bool = Field(False, description="Without it, a change that removes an allergen gets 409.")


class Fix(Undoing):
    food: Name
    grams_each: Weight = None

    def apply(self, kitchen: Kitchen) -> Correction:
        return review.correct(kitchen, self.name, self.food, self.grams_each, confirmed=self.confirmed)


class FoodFacts(BaseModel):
    name: Name
    allergens: Words = None
    breaks_diets: Words = None
    grams_each: Weight = None
    kcal: Per100g = None
    protein_g: Per100g = None
    fat_g: Per100g = None
    saturates_g: Per100g = None
    carbohydrate_g: Per100g = None
    sugars_g: Per100g = None
    fibre_g: Per100g = None
    sodium_mg: Per100g = None

    @classmethod
    def of(cls, food: OwnFood) -> Self:
        named = {name: getattr(food, name) for name in ("name", "allergens", "breaks_diets", "grams_each")}
        return cls.model_validate(named | dict(zip(NUTRIENTS, food.nutrients, strict=True)))


class NewFood(FoodFacts, Undoing):
    like: Name | None = Field(None, description="A food that lends its figures, but never its allergens.")

    def apply(self, kitchen: Kitchen) -> OwnFood:
        # Changing a food keeps the group, aisle and density that it once borrowed.
        known = (food for food in kitchen.knowledge().foods if food.name == self.name.casefold())
        food = replace(
            next(known, OwnFood(self.name, ())),
            nutrients=tuple(getattr(self, nutrient) for nutrient in NUTRIENTS),
            allergens=None if self.allergens is None else tuple(self.allergens),
            breaks_diets=None if self.breaks_diets is None else tuple(self.breaks_diets),
            grams_each=self.grams_each,
        )
        return review.add_food(kitchen, food, like=self.like, confirmed=self.confirmed)


class TableFood(BaseModel):
    food: str
    kcal: float | None
    allergens: list[str] | None = Field(description="Null is unknown.")

    @classmethod
    def of(cls, food: Food) -> Self:
        kcal, allergens = food.nutrients[0], None if food.allergens is None else sorted(food.allergens)
        return cls(food=food.name, kcal=None if math.isnan(kcal) else kcal, allergens=allergens)


class Queue(BaseModel):
    total: int
    items: list[ReviewItem]


class Changes(BaseModel):
    corrections: list[Correction]
    foods: list[FoodFacts]


@router.get("/review")
def get_review_queue(
    kitchen: MyKitchen,
    offset: Annotated[int, Query(ge=0, le=10_000_000)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 30,
) -> Queue:
    """Each food name that was not read with confidence, the most frequent first."""
    items = review.review_queue(kitchen)
    return Queue(total=len(items), items=items[offset : offset + limit])


@router.get("/review/changes")
def list_changes(kitchen: MyKitchen) -> Changes:
    """The household's corrections and its own foods."""
    knowledge = kitchen.knowledge()
    return Changes(corrections=list(knowledge.corrections), foods=list(map(FoodFacts.of, knowledge.foods)))


@router.post("/review/corrections")
def correct_name(kitchen: MyKitchen, fix: Fix) -> Warned:
    """Say what a name means, in all of the household's recipes and at any amount."""
    fix.apply(kitchen)
    return Warned(warnings=upcoming_warnings(kitchen))


@router.post("/review/foods")
def add_own_food(kitchen: MyKitchen, food: NewFood) -> Warned:
    """Add or replace a food. Until its allergens and diets are given, its recipes pass no such filter."""
    food.apply(kitchen)
    return Warned(warnings=upcoming_warnings(kitchen))


@router.delete("/review/changes")
def undo_change(kitchen: MyKitchen, undoing: Annotated[Undoing, Query()]) -> Warned:
    """Take back a correction, or a food with the corrections that point to it."""
    review.undo(kitchen, undoing.name, confirmed=undoing.confirmed)
    return Warned(warnings=upcoming_warnings(kitchen))


@router.get("/foods")
def search_foods(
    kitchen: MyKitchen,
    q: Annotated[str, Query(max_length=LONGEST_NAME)],
    limit: Annotated[int, Query(ge=1, le=50)] = 8,
) -> list[TableFood]:
    """Look a food up in the table by part of its name."""
    return list(map(TableFood.of, review.suggest_foods(kitchen.knowledge().table, q, limit)))


@router.get("/foods/completions")
def complete_line(kitchen: MyKitchen, line: Annotated[str, Query(max_length=1000)]) -> list[Completion]:
    """Ways to finish the food name at the end of an ingredient line."""
    return review.complete_line(kitchen, line)
