"""What people will like: recommendations, predictions and their reasons, and taste for the planner."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from platewise.app.executors import map_in_order
from platewise.app.kitchen import Kitchen
from platewise.app.people import Person, household, imported_users
from platewise.app.ratings import STARS, Scale
from platewise.app.training import NotTrainedError, has_imported_ratings, load_model
from platewise.catalog.cards import RecipeCard, card_at, whole
from platewise.catalog.catalog import Catalog
from platewise.catalog.filters import RecipeFilter
from platewise.errors import PlatewiseError
from platewise.store.database import batches
from platewise.store.ratings import RatingRepository
from platewise.store.recipes import RecipeRepository
from platewise.taste.appetite import appetite, best_for_all
from platewise.taste.first_ratings import most_telling
from platewise.taste.history import Floats, History, Rows, to_scale
from platewise.taste.hybrid import Hybrid
from platewise.taste.model import Arrays, Mask, Ranked, TasteModel
from platewise.taste.reasons import FoodOpinion
from platewise.taste.svd import Svd

#: A worker is sent the catalogue with each batch, so batches are large.
BATCH_USERS = 2000


@dataclass(frozen=True, slots=True)
class Suggestion:
    id: str
    title: str
    #: Compare scores only within one list.
    score: float
    fsa: int | None
    why: str | None = None


class Taste:
    """Make one for each request. Arrays go by the positions of `catalog`; people come from `app.people`."""

    def __init__(self, kitchen: Kitchen, catalog: Catalog | None = None) -> None:
        self._kitchen = kitchen
        self.catalog = kitchen.catalog() if catalog is None else catalog
        self._labels: dict[int, tuple[str, str, int | None]] = {}

    def appetite(self, people: Sequence[Person]) -> Floats:
        """Return each recipe's appeal from 0 to 1, blended so that nobody gets a dinner they would hate."""
        return appetite(self._hybrid, [person.history for person in people])

    def predicted(self, people: Sequence[Person]) -> Floats:
        """Return the papers' predicted rating from 0 to 1: by `svd`, or with no crowd by the hybrid."""
        predictions = [self._papers_model.predict(person.history) for person in people]
        return np.asarray(np.mean(predictions, axis=0), dtype=np.float32)

    @cached_property
    def counts(self) -> Floats:
        """Each recipe's number of ratings at the last training, or the household's own if more."""
        own = np.concatenate(
            [person.history.keys[person.history.tried] for person in household(self._kitchen)]
        )
        rows, counts = np.unique(self.catalog.positions(own), return_counts=True)
        rows, counts = rows[rows >= 0], counts[rows >= 0]
        if not len(rows):
            return self._hybrid.counts
        every = self._hybrid.counts.copy()
        every[rows] = np.maximum(every[rows], counts)
        return every

    def reasons(self, people: Sequence[Person], positions: Sequence[int] | Rows) -> list[str | None]:
        """Say why each recipe suits these people. `None` means that taste gives no reason."""
        speakers = [((len(people) > 1 and person.name) or "You", person.history) for person in people]
        return self._hybrid.explainer.reasons(speakers, np.asarray(positions, dtype=np.intp))

    def recommend(
        self,
        people: Sequence[Person],
        k: int = 10,
        *,
        model: str = Hybrid.name,
        health: float = 0,
        only: RecipeFilter | None = None,
    ) -> list[Suggestion]:
        """Return one list for these people together, of recipes that none of them has rated or cooked."""
        _check(k, health)
        chosen, allowed = self._model(model), self._allowed(only, people)
        if len(people) == 1:
            ranked = chosen.top(people[0].history, k, allowed=allowed, health=health)
        elif isinstance(chosen, Hybrid):
            ranked = best_for_all(chosen, [person.history for person in people], k, allowed, health)
        else:
            raise PlatewiseError(f"The {model} model serves one person. Name a member, or use the hybrid.")
        return self._suggestions(
            ranked, self.reasons(people, ranked.positions) if chosen.name == Hybrid.name else None
        )

    def recommend_each(
        self,
        people: Sequence[Person],
        k: int = 10,
        *,
        model: str = Hybrid.name,
        health: float = 0,
        only: RecipeFilter | None = None,
        executor: Executor | None = None,
    ) -> Iterator[list[Suggestion]]:
        """Yield a list for each person, in order and without reasons."""
        _check(k, health)
        chosen, allowed = self._model(model), self._allowed(only, people)
        groups = batches([person.history for person in people], BATCH_USERS)
        if executor is None:
            ranked = (chosen.top_many(group, k, allowed=allowed, health=health) for group in groups)
            return (self._suggestions(one) for many in ranked for one in many)
        calls = ((type(chosen), self.catalog, chosen.arrays, group, k, allowed, health) for group in groups)
        return (self._suggestions(one) for many in map_in_order(executor, rank_batch, calls) for one in many)

    def predict(self, pairs: Sequence[tuple[str, str]], model: str = Hybrid.name) -> list[float | None]:
        """Predict (user id, recipe id) pairs, each on its user's scale. An unknown recipe gets `None`."""
        with self._kitchen.read() as db:
            keys = RecipeRepository(db, self._kitchen.household_id).keys_of(recipe for _, recipe in pairs)
        rows = self.catalog.positions([keys.get(recipe, -1) for _, recipe in pairs])
        asked: defaultdict[str, list[int]] = defaultdict(list)
        for n in np.flatnonzero(rows >= 0).tolist():
            asked[pairs[n][0]].append(n)
        chosen, stars = self._model(model), np.zeros(len(pairs))
        for person, places in zip(imported_users(self._kitchen, list(asked)), asked.values(), strict=True):
            scale = person.scale or self._usual_scale
            stars[places] = to_scale(chosen.predict(person.history, rows[places]), scale)
        return [
            rating if row >= 0 else None for rating, row in zip(stars.round(4).tolist(), rows, strict=True)
        ]

    def similar(self, recipe_id: str, k: int = 10, only: RecipeFilter | None = None) -> list[Suggestion]:
        """The score is the cosine of the two recipes' titles, ingredients and kinds."""
        _check(k)
        with self._kitchen.read() as db:
            key = RecipeRepository(db, self._kitchen.household_id).by_id(recipe_id).key
        (row,) = self.catalog.positions([key])
        return (
            self._suggestions(self._hybrid.explainer.similar(row, k, self._allowed(only))) if row >= 0 else []
        )

    def first_ratings(
        self, person: Person, k: int = 10, only: RecipeFilter | None = None
    ) -> list[RecipeCard]:
        """Return the recipes whose ratings would tell most about this person, beyond what is known."""
        _check(k)
        rows = self._hybrid.untried([person.history], self._allowed(only, [person]))
        chosen = most_telling(self._hybrid, rows, k, self._hybrid.located(person.history)[1])
        return [card_at(self.catalog, row) for row in chosen]

    def foods(self, person: Person, k: int = 10) -> tuple[list[FoodOpinion], list[FoodOpinion]]:
        """Return the foods that a person likes and those that they dislike, each strongest first."""
        _check(k)
        foods = self._hybrid.explainer.food_opinions(person.history)
        return [f for f in foods if f.strength > 0][:k], [f for f in foods[::-1] if f.strength < 0][:k]

    @cached_property
    def _hybrid(self) -> Hybrid:
        model = self._model(Hybrid.name)
        assert isinstance(model, Hybrid)
        return model

    @cached_property
    def _papers_model(self) -> TasteModel:
        if has_imported_ratings(self._kitchen):
            with suppress(NotTrainedError):
                return self._model(Svd.name)
        return self._hybrid

    @cached_property
    def _usual_scale(self) -> Scale:
        with self._kitchen.read() as db:
            return RatingRepository(db, self._kitchen.household_id).usual_scale() or STARS

    def _model(self, name: str) -> TasteModel:
        return load_model(self._kitchen, self.catalog, name)

    def _allowed(self, only: RecipeFilter | None, people: Sequence[Person] = ()) -> Mask | None:
        """People's own allergies and diets hold, whatever else is asked for."""
        avoid = {word for person in people for word in person.avoid}
        diets = {word for person in people for word in person.diets}
        limits = (only or RecipeFilter()) | RecipeFilter.of(self.catalog.table, avoid=avoid, diets=diets)
        return None if limits == RecipeFilter() else limits.mask(self.catalog)

    def _suggestions(self, ranked: Ranked, reasons: Sequence[str | None] | None = None) -> list[Suggestion]:
        rows, scores = ranked.positions.tolist(), ranked.scores.astype(float).round(4).tolist()
        return [
            Suggestion(*self._label(row)[:2], score, self._label(row)[2], why)
            for row, score, why in zip(rows, scores, reasons or [None] * len(rows), strict=True)
        ]

    def _label(self, row: int) -> tuple[str, str, int | None]:
        if row not in self._labels:
            self._labels[row] = self.catalog.ids[row], self.catalog.titles[row], whole(self.catalog.fsa[row])
        return self._labels[row]


def rank_batch(
    kind: type[TasteModel],
    catalog: Catalog,
    arrays: Arrays,
    histories: Sequence[History],
    k: int,
    allowed: Mask | None,
    health: float,
) -> list[Ranked]:
    """What a worker runs, here or on a cluster."""
    return kind(catalog, arrays).top_many(histories, k, allowed=allowed, health=health)


def _check(k: int, health: float = 0) -> None:
    if k < 1:
        raise PlatewiseError("Ask for at least one recipe.")
    if not 0 <= health <= 1:
        raise PlatewiseError("Health runs from 0, for taste alone, to 1, for the FSA score alone.")
