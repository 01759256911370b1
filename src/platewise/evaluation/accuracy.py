"""How well ratings are predicted: the five-fold MAE of Nielsen et al. (2018)."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from platewise.catalog.catalog import Catalog
from platewise.evaluation import papers
from platewise.evaluation.intervals import Estimate, mean, root_mean
from platewise.evaluation.results import BASELINE, NIELSEN, Finding, Metric, Plot, Result, Row, Series, Table
from platewise.evaluation.splits import Case, Split
from platewise.evaluation.study import Study
from platewise.taste.history import PAPER_SCALE, Floats, Keys, to_scale
from platewise.taste.hybrid import Hybrid
from platewise.taste.item_jaccard import ItemJaccard
from platewise.taste.knn import nearest_means, similarities
from platewise.taste.model import Arrays, TasteModel
from platewise.taste.popular import Popular
from platewise.taste.svd import Factors, SvdConfig
from platewise.taste.triples import Triples, recipe_ratings, triples_of

EPOCHS = (5, 10, 20, 30, 40)
NEIGHBOURS = (5, 10, 23, 40, 80)
CASES = 3000
#: The paper trains SVD ten times a fold. Of many ratings, fewer runs give as steady a mean.
MOST_RUNS, _RATINGS_IN_ALL_RUNS = 10, 200_000

#: The model, its epochs or neighbours, and what became of the overlap.
Setting = tuple[str, int | None, str | None]
#: Predictions on the paper's scale: runs by held-out ratings.
Predictions = dict[Setting, NDArray[np.floating]]

GLOBAL_MEAN, GLOBAL_MEDIAN, USER_MEAN = (
    ("global mean", None, None),
    ("global median", None, None),
    ("user mean", None, None),
)
_WHOLE_RECIPE_MODELS = Popular, ItemJaccard, Hybrid
MAE, RMSE = Metric("mae", "MAE"), Metric("rmse", "RMSE")
GAIN = Metric("mae_gain", "MAE gain", "+.4f")


def evaluate(study: Study) -> Result:
    starred = [Split(*(part.take(part.stated) for part in split)) for split in study.folds]
    sample = study.sample(starred, lambda _: True, CASES, "who have given stars to two recipes or more")
    runs = int(np.clip(_RATINGS_IN_ALL_RUNS * study.effort // len(study.ratings), 1, MOST_RUNS))
    folds = [n for n, cases in enumerate(sample.folds) if cases]

    calls = [
        (study.catalog, starred[n], sample.folds[n], overlap, runs, study.seed)
        for overlap in ("removed", "kept")
        for n in folds
    ]
    trained = zip(_WHOLE_RECIPE_MODELS, study.trained(_WHOLE_RECIPE_MODELS, study.folds), strict=True)
    whole = [(kind, study.catalog, arrays[n], sample.folds[n]) for kind, arrays in trained for n in folds]
    parts = [
        *(_trivially(starred[n], sample.folds[n]) for n in folds),
        *study.run("Predicting ratings from ingredients", _from_ingredients, calls),
        *study.run("Predicting ratings from recipes", _from_recipes, whole),
    ]

    truth = to_scale(np.concatenate([case.held.values for case in sample.cases]), PAPER_SCALE)
    people = np.concatenate([np.full(len(case.held), case.rater) for case in sample.cases])
    errors = {
        setting: np.hstack([part[setting] for part in parts if setting in part]) - truth
        for setting in dict.fromkeys(setting for part in parts for setting in part)
    }
    method = [
        "Each person's recipes are dealt into five folds. svd and knn learn from triples of person, food "
        "and rating, and predict a recipe as the mean of its foods. With the overlap removed, as in the "
        "paper, a person's triples for the foods of their test recipes are left out of training. "
        "The setting is svd's epochs or knn's neighbours. Errors are on the paper's scale of 1 to 4: "
        "multiply by 4/3 for 1 to 5 stars. The gain is how far the MAE lies below that of the user mean.",
        f"{sample.describe()} They hold {len(truth):,} test ratings. "
        f"svd is trained {'once' if runs == 1 else f'{runs} times'} in each fold.",
    ]
    return _result(errors, people, method)


def without_overlap(catalog: Catalog, raters: Keys, triples: Triples, split: Split) -> Triples:
    """Drop each person's triples for the foods of their test recipes."""
    test = split.test.take(np.isin(split.test.raters, raters))
    at = np.searchsorted(raters, test.raters), catalog.positions(test.keys)
    tested = csr_array((np.ones(len(test), np.float32), at), (len(raters), len(catalog))) @ catalog.food_sets
    rest: Triples = (triples - triples.multiply(tested > 0)).astype(np.float32)
    rest.eliminate_zeros()
    rest.sort_indices()
    return rest


def _trivially(split: Split, cases: Sequence[Case]) -> Predictions:
    counts = [len(case.held) for case in cases]
    guesses = {
        GLOBAL_MEAN: np.full(sum(counts), split.train.mean),
        GLOBAL_MEDIAN: np.full(sum(counts), np.median(split.train.values)),
        USER_MEAN: np.repeat([case.known.values.mean() for case in cases], counts),
    }
    return {setting: to_scale(values, PAPER_SCALE)[None] for setting, values in guesses.items()}


def _from_recipes(
    kind: type[TasteModel], catalog: Catalog, arrays: Arrays, cases: Sequence[Case]
) -> Predictions:
    model = kind(catalog, arrays)
    values = np.concatenate([model.predict(case.known, catalog.positions(case.held.keys)) for case in cases])
    return {(kind.name, None, None): to_scale(values, PAPER_SCALE)[None]}


def _from_ingredients(
    catalog: Catalog, split: Split, cases: Sequence[Case], overlap: str, runs: int, seed: int
) -> Predictions:
    raters, triples = triples_of(catalog, split.train)
    if overlap == "removed":
        triples = without_overlap(catalog, raters, triples, split)
    # Most of the food table is in no recipe.
    foods = np.unique(catalog.food_sets.indices)
    triples = csr_array(triples[:, foods])
    fallback = float(triples.data.mean(dtype=np.float64)) if triples.nnz else float(np.mean(PAPER_SCALE))
    persons = np.searchsorted(raters, [case.rater for case in cases]).tolist()
    tested = [catalog.positions(case.held.keys) for case in cases]
    by_food = np.full(catalog.foods.shape[1], np.nan, np.float32)

    def recipes(case: int, estimates: Floats, of: NDArray[np.integer]) -> Floats:
        by_food[of] = estimates
        return recipe_ratings(catalog, by_food, fallback, tested[case])

    by_epochs: dict[int, list[Floats]] = {epochs: [] for epochs in EPOCHS}
    for run in range(runs):
        for epochs, factors in _descent(triples, seed * MOST_RUNS + run):
            each = [recipes(case, factors.estimate(person), foods) for case, person in enumerate(persons)]
            by_epochs[epochs].append(np.concatenate(each))

    columns, by_case = triples.tocsc(), []
    for case, person in enumerate(persons):
        similarity = similarities(triples, triples[[person]].toarray()[0])
        similarity[person] = 0
        wanted = np.unique(catalog.food_sets[tested[case]].indices)
        means = nearest_means(columns[:, np.searchsorted(foods, wanted)].tocsr(), similarity, NEIGHBOURS)
        by_case.append([recipes(case, estimates, wanted) for estimates in means])
    by_neighbours = zip(NEIGHBOURS, np.hstack(by_case), strict=True)
    return {
        **{("svd", epochs, overlap): np.array(values) for epochs, values in by_epochs.items()},
        **{("knn", k, overlap): values[None] for k, values in by_neighbours},
    }


def _descent(triples: Triples, seed: int) -> Iterator[tuple[int, Factors]]:
    """Yield one training as it passes each of `EPOCHS`."""
    factors = Factors.fit(triples, SvdConfig(epochs=0), seed)
    # Somebody who has no triple left would keep their random start.
    factors.people[np.diff(triples.indptr) == 0] = 0
    for done, epochs in zip((0, *EPOCHS), EPOCHS, strict=False):
        factors.descend(triples, SvdConfig(epochs=epochs - done))
        yield epochs, factors


def _result(errors: Predictions, people: Keys, method: list[str]) -> Result:
    absolute = {setting: abs(runs).mean(axis=0) for setting, runs in errors.items()}
    squared = {setting: np.square(runs).mean(axis=0) for setting, runs in errors.items()}

    def gain(of: Setting, over: Setting) -> Estimate:
        return mean(absolute[over] - absolute[of], people)

    def row(setting: Setting) -> Row:
        model, size, overlap = setting
        estimates = {
            MAE.name: mean(absolute[setting], people),
            RMSE.name: root_mean(squared[setting], people),
        }
        if setting != USER_MEAN:
            estimates[GAIN.name] = gain(setting, USER_MEAN)
        reported = papers.MAE.get((model, size or 0)) if overlap == "removed" else None
        trivial = setting in (GLOBAL_MEAN, GLOBAL_MEDIAN, USER_MEAN)
        return Row(setting, estimates, {MAE.name: reported} if reported else {}, trivial)

    labels = "model", "setting", "overlap"
    table = Table("Rating accuracy", labels, (MAE, RMSE, GAIN), [row(one) for one in errors])

    def plot(title: str, model: str, sizes: Sequence[int], x_title: str) -> Plot:
        def line(name: str, settings: Sequence[Setting], baseline: bool = False) -> Series:
            values = [table.row(*setting).estimates[MAE.name] for setting in settings]
            return Series(name, list(zip(sizes, values, strict=True)), baseline)

        lines = [line(f"overlap {o}", [(model, size, o) for size in sizes]) for o in ("removed", "kept")]
        flat = [line(setting[0], [setting] * len(sizes), True) for setting in (GLOBAL_MEAN, USER_MEAN)]
        return Plot(title, MAE, lines + flat, x_title)

    svd, knn, hybrid = ("svd", 20, "removed"), ("knn", 10, "removed"), (Hybrid.name, None, None)
    claims: list[tuple[str, str, Setting, Setting]] = [
        (NIELSEN, "svd is more accurate than knn", svd, knn),
        (NIELSEN, "svd is more accurate after 20 epochs than after 30", svd, ("svd", 30, "removed")),
        (NIELSEN, "knn is more accurate with 10 neighbours than with 40", knn, ("knn", 40, "removed")),
        (BASELINE, "svd beats the global mean", svd, GLOBAL_MEAN),
        (BASELINE, "svd beats each person's own mean", svd, USER_MEAN),
        (BASELINE, "The hybrid beats each person's own mean", hybrid, USER_MEAN),
        (BASELINE, "The hybrid beats always guessing the median", hybrid, GLOBAL_MEDIAN),
    ]
    findings = [Finding.above_zero(source, claim, GAIN, gain(*pair)) for source, claim, *pair in claims]
    findings.append(
        Finding.above_zero(
            BASELINE,
            "The hybrid beats each person's own mean on squared error",
            Metric("mse_gain", "Gain in mean squared error", "+.4f"),
            mean(squared[USER_MEAN] - squared[hybrid], people),
        )
    )
    plots = [
        plot("svd over epochs", "svd", EPOCHS, "Epochs"),
        plot("knn over neighbours", "knn", NEIGHBOURS, "Neighbours"),
    ]
    return Result("ratings", "Predicting ratings", method, table, plots, findings)
