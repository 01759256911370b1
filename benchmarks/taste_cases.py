"""The hybrid's quality in the cases that real users have. docs/taste.md describes each measure.

python -m benchmarks.taste_cases RECIPES TRAIN.csv [TEST.csv]

Without a test file, a fifth of the training ratings is held back. Tune on that.
"""

import argparse
from pathlib import Path

import numpy as np
import surprise

from benchmarks.taste import trainset
from benchmarks.taste_data import RECIPES_HELP, load_catalog, load_ratings
from platewise.catalog.filters import RecipeFilter
from platewise.evaluation.intervals import mean
from platewise.evaluation.metrics import average_precision, ndcg
from platewise.taste.appetite import appetite, fair_blend
from platewise.taste.doc2vec import Doc2Vec
from platewise.taste.first_ratings import most_telling
from platewise.taste.history import History, Ratings, to_scale
from platewise.taste.hybrid import Hybrid
from platewise.taste.item_jaccard import ItemJaccard
from platewise.taste.popular import Popular


def report(title, figures):
    """Print each mean, and how far the first is ahead of it on the same people, with a 95% interval."""
    first = np.array(next(iter(figures.values())), dtype=float)
    print(f"\n{title} ({len(first):,} cases)")
    for n, (name, values) in enumerate(figures.items()):
        lead = mean(first - np.array(values))
        behind = f"  first is {lead.value:+.4f} ± {lead.high - lead.value:.4f}" if n else ""
        print(f"  {name:24}{np.mean(values):8.4f}{behind}", flush=True)


def ranking(model, popular, cases):
    catalog, histories = model.catalog, [known for known, _ in cases]
    wanted = [catalog.positions(later.keys) for _, later in cases]
    lists = {"hybrid": model.top_many(histories, 20), "popular": popular.top_many(histories, 20)}
    scores = {
        name: [ndcg(one.positions, rows, 20) for one, rows in zip(ranked, wanted, strict=True)]
        for name, ranked in lists.items()
    }
    report("nDCG@20", scores)
    print("\nHealth  FSA@10  MAP@10")
    for health in 0, 0.25, 0.5, 0.75, 1:
        top = [ranked.positions for ranked in model.top_many(histories, 10, health=health)]
        precision = np.mean([average_precision(*pair, 10) for pair in zip(top, wanted, strict=True)])
        print(
            f"{health:6}{np.nan_to_num(catalog.fsa[np.concatenate(top)], nan=12).mean():8.2f}{precision:8.4f}"
        )


def stars(model, train, cases):
    scale = 1, 5
    given = to_scale(np.concatenate([later.values for _, later in cases]), scale)
    ours = [model.predict(known, model.catalog.positions(later.keys)) for known, later in cases]
    learned = to_scale(train.values, scale)
    found = {"hybrid": to_scale(np.concatenate(ours), scale), "global mean": learned.mean()}
    theirs = trainset(train.raters, train.keys, learned, scale)
    pairs = [(later.rater, key) for _, later in cases for key in later.keys.tolist()]
    peers = surprise.BaselineOnly(verbose=False), surprise.SVD(random_state=0), surprise.SVDpp(random_state=0)
    for peer in peers:
        peer.fit(theirs)
        found[f"Surprise {type(peer).__name__}"] = np.array([peer.predict(*pair).est for pair in pairs])
    print(f"\n{'Stars':26}    RMSE     MAE")
    for name, predicted in found.items():
        errors = predicted - given
        print(f"  {name:24}{np.sqrt(np.mean(errors**2)):8.4f}{abs(errors).mean():8.4f}")


def new_recipes(catalog, train, cases, random):
    """Hide every rating of 300 recipes from training, add them as new, and rank them for each user."""
    keys, counts = np.unique(train.keys, return_counts=True)
    new = random.choice(keys[counts >= 5], 300, replace=False)
    arrays = Hybrid.fit(catalog, train.take(~np.isin(train.keys, new))).arrays
    model = Hybrid(catalog, {**arrays, "seen_keys": np.setdiff1d(catalog.keys, new)})
    scores = {"own history": [], "no history": [], "random order": []}
    for known, later in cases:
        if len(wanted := np.intersect1d(later.keys, new)):
            keys = np.setdiff1d(new, known.keys)
            rows, history = catalog.positions(keys), known.take(~np.isin(known.keys, new))
            orders = model.score(history, rows), model.score(History(), rows), random.random(len(rows))
            for figures, order in zip(scores.values(), orders, strict=True):
                figures.append(ndcg(keys[np.argsort(-order)], wanted, 20))
    report("New recipes, with no retraining: nDCG@20 among 300", scores)


def no_crowd(catalog, train, cases, random):
    """Ten of the user's own ratings and nobody else's; their liked test recipes among 100 drawn ones."""
    models = [kind.fit(catalog, Ratings()) for kind in (Hybrid, Doc2Vec, ItemJaccard)]
    scores = {model.name: [] for model in models}
    # Drawn from recipes that somebody rated, so that the test recipes do not stand out by being well known.
    rated = np.unique(train.keys)
    for known, later in [(a, b) for a, b in cases if len(a) >= 10 and (b.appreciation > 0.5).any()][:2000]:
        ten = known.take(random.choice(len(known), 10, replace=False))
        wanted = catalog.positions(later.keys[later.appreciation > 0.5])
        drawn = random.choice(np.setdiff1d(rated, [*known.keys, *later.keys]), 100, replace=False)
        rows = random.permutation([*wanted, *catalog.positions(drawn)])
        for model in models:
            scores[model.name].append(ndcg(rows[np.argsort(-model.score(ten, rows))], wanted, 10))
    report("One household, no crowd: nDCG@10", scores)


def first_ratings(catalog, train, cases, random):
    """Ask users that the model never saw about ten dinners.

    Few have really rated the ten, so answers are also simulated from the user's whole training history.
    """
    newcomers = sorted(cases, key=lambda case: -len(case[0]))[:2000:2]
    model = Hybrid.fit(catalog, train.take(~np.isin(train.raters, [known.rater for known, _ in newcomers])))
    mains = np.flatnonzero(RecipeFilter(course="main").mask(catalog))
    chosen = most_telling(model, mains, 10, np.empty(0, np.intp))
    rated = mains[model.counts[mains] > 0]
    questions = {
        "chosen": lambda: chosen,
        "random": lambda: random.choice(mains, 10, replace=False),
        "random among the rated": lambda: random.choice(rated, 10, replace=False),
    }
    asked = [{name: catalog.keys[draw()] for name, draw in questions.items()} for _ in newcomers]
    answers, real, agreement = ({name: [] for name in questions} for _ in range(3))
    familiar = mains[np.argsort(-model.counts[mains])[:1000]]
    for (known, later), keys in zip(newcomers, asked, strict=True):
        # No way of asking may gain or lose by what was asked, so all leave out the same recipes.
        allowed = ~np.isin(catalog.keys, np.concatenate([known.keys, *keys.values()]))
        judged = familiar[allowed[familiar]]
        leanings = personal_scores(model, known, np.append(judged, catalog.positions(list(keys.values()))))
        usual, about_asked = leanings[: len(judged)], leanings[len(judged) :].reshape(len(keys), -1)
        guessed = (3 + 1.2 * (about_asked - usual.mean()) / usual.std()).round().clip(1, 5)
        for name, given in zip(questions, guessed, strict=True):
            really = known.take(np.isin(known.keys, keys[name]))
            answers[name].append(len(really))
            listed = model.top(really, 20, allowed=allowed).positions
            real[name].append(ndcg(listed, catalog.positions(later.keys), 20))
            simulated = History.of(dict(zip(keys[name], given, strict=True)))
            agreement[name].append(np.corrcoef(personal_scores(model, simulated, judged), usual)[0, 1])
    report("First ratings: how many of the ten the user had really rated", answers)
    report("First ratings: nDCG@20 from those real ratings alone", real)
    report("First ratings: correlation of the taste from ten simulated answers with the whole", agreement)


def personal_scores(model, history, rows):
    return model.crowd.shelf(rows).scores(model.crowd.queries([history], personal_only=True))[0]


def two_people(model, cases, random):
    """A week of seven from a cookbook of 100 drawn recipes, judged for whichever of two comes off worse."""
    rich = [case for case in cases if len(case[0]) >= 10]
    blends = {"fair blend": fair_blend, "plain average": lambda tastes: np.mean(tastes, axis=0)}
    week, dinner, unseen = ({name: [] for name in blends} for _ in range(3))
    for _ in range(1000):
        pair = [rich[n] for n in random.choice(len(rich), 2, replace=False)]
        rows = random.choice(
            model.untried([known for known, _ in pair], model.counts > 0), 100, replace=False
        )
        tastes = np.array([appetite(model, [known])[rows] for known, _ in pair])
        # A judge that knows only the held-back ratings, which the blend never saw.
        judged = np.array([appetite(model, [later])[rows] for _, later in pair])
        for name, blend in blends.items():
            chosen = np.argsort(-blend(tastes))[:7]
            week[name].append(tastes[:, chosen].mean(axis=1).min())
            dinner[name].append(tastes[:, chosen].min())
            unseen[name].append(judged[:, chosen].mean(axis=1).min())
    report("Two people: the worse-off one's taste for the week", week)
    report("Two people: either's taste for their least liked dinner", dinner)
    report("Two people: the worse-off one's week, judged by held-back ratings alone", unseen)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", type=Path, help=RECIPES_HELP)
    parser.add_argument("ratings", type=Path, nargs="+")
    arguments = parser.parse_args()
    catalog, random = load_catalog(arguments.recipes), np.random.default_rng(0)
    train, *rest = load_ratings(catalog, *arguments.ratings)
    held = random.random(len(train)) < 0.2
    train, test = (train, rest[0]) if rest else (train.take(~held), train.take(held))
    known = train.histories()
    cases = [(known[rater], later) for rater, later in test.histories().items() if rater in known]
    model = Hybrid.fit(catalog, train)
    ranking(model, Popular.fit(catalog, train), cases)
    if train.stated.all():
        stars(model, train, cases)
    new_recipes(catalog, train, cases, random)
    first_ratings(catalog, train, cases, random)
    two_people(model, cases, random)
    no_crowd(catalog, train, cases, random)


if __name__ == "__main__":
    main()
