"""Taste models beside Surprise and implicit, in CPU time on one thread.

OPENBLAS_NUM_THREADS=1 python -m benchmarks.taste RECIPES TRAIN.csv
"""

import argparse
import time
from pathlib import Path

import numpy as np
import pandas as pd
import surprise
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix

from benchmarks.taste_data import RECIPES_HELP, load_catalog, load_ratings
from platewise.taste.history import PAPER_SCALE, to_scale
from platewise.taste.hybrid import Hybrid
from platewise.taste.svd import Factors, SvdConfig
from platewise.taste.triples import triples_of


def timed(work, repeats=1):
    """Return the least CPU time in milliseconds, and the result."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(1000 * (time.process_time() - start))
    return min(times), result


def show(job, ours, peer=None, theirs=None):
    beside = f"{peer:>10}{theirs:11.2f}{theirs / ours:8.1f}x" if peer else ""
    print(f"{job:54}{ours:10.2f}{beside}", flush=True)


def trainset(people, things, stars, scale=PAPER_SCALE):
    frame = pd.DataFrame({"user": people, "item": things, "rating": stars})
    return surprise.Dataset.load_from_df(frame, surprise.Reader(rating_scale=scale)).build_full_trainset()


def svd_beside_surprise(catalog, ratings):
    """Train both on the same triples, and check that they are equally right on the tenth held back."""
    _, triples = triples_of(catalog, ratings)
    every = triples.tocoo()
    held = np.random.default_rng(0).random(triples.nnz) < 0.1
    triples.data[held] = 0
    triples.eliminate_zeros()
    Factors.fit(triples, SvdConfig(epochs=1))
    kept = triples.tocoo()
    theirs = trainset(kept.row, kept.col, kept.data)
    our_time, factors = timed(lambda: Factors.fit(triples))
    their_time, peer = timed(lambda: surprise.SVD(random_state=0).fit(theirs))
    show(f"Train svd on {triples.nnz:,} triples", our_time, "Surprise", their_time)
    cases = list(zip(every.row[held].tolist(), every.col[held].tolist(), strict=True))
    people, foods = np.array(cases).T
    products = np.einsum("ij,ij->i", factors.people[people], factors.foods[foods])
    ours = (factors.mean + factors.person_bias[people] + factors.food_bias[foods] + products).clip(
        *PAPER_SCALE
    )
    errors = [
        abs(found - every.data[held]).mean()
        for found in (ours, np.array([peer.predict(*c).est for c in cases]))
    ]
    print(f"  MAE on held-back triples: ours {errors[0]:.4f}, Surprise {errors[1]:.4f}")


def one_list(model, ratings, history):
    stars = to_scale(ratings.appreciation, PAPER_SCALE)
    peer = surprise.SVD(random_state=0).fit(trainset(ratings.raters, ratings.keys, stars))
    keys = model.catalog.keys.tolist()
    theirs, _ = timed(lambda: np.argsort([peer.predict(history.rater, key).est for key in keys])[-20:], 3)
    show("Top 20 for one user", timed(lambda: model.top(history, 20), 20)[0], "Surprise", theirs)


def batch_lists(model, ratings, histories):
    ours, _ = timed(lambda: model.top_many(histories, 20), 2)
    person = np.unique(ratings.raters, return_inverse=True)[1]
    whole = model.catalog.positions(ratings.keys), len(model.catalog)
    rated, columns = np.unique(ratings.keys, return_inverse=True)
    for name, (items, count) in ("every recipe", whole), ("rated recipes only", (columns, len(rated))):
        matrix = csr_matrix((np.ones(len(person), np.float32), (person, items)), (len(histories), count))
        peer = AlternatingLeastSquares(factors=64, iterations=2, num_threads=1, random_state=0)
        peer.fit(matrix, show_progress=False)
        theirs, _ = timed(lambda p=peer, m=matrix: p.recommend(np.arange(len(histories)), m, N=20), 2)
        show(f"Top 20 for {len(histories):,} users; peer has {name}", ours, "implicit", theirs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", type=Path, help=RECIPES_HELP)
    parser.add_argument("ratings", type=Path)
    arguments = parser.parse_args()
    catalog = load_catalog(arguments.recipes)
    (ratings,) = load_ratings(catalog, arguments.ratings)
    histories = list(ratings.histories().values())
    usual = sorted(histories, key=len)[len(histories) * 3 // 4]
    print(f"{'':54}{'ours, ms':>10}{'peer':>10}{'ms':>11}{'ratio':>9}")
    took, model = timed(lambda: Hybrid.fit(catalog, ratings))
    show(f"Train hybrid on {len(ratings):,} ratings", took)
    one_list(model, ratings, usual)
    batch_lists(model, ratings, histories)
    svd_beside_surprise(catalog, ratings)


if __name__ == "__main__":
    main()
