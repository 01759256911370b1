"""Derive the sentiment model's word weights from restaurant reviews with star ratings.

    python scripts/train_sentiment.py reviews.csv labels.json

The CSV has the columns Restaurant, Review and Rating (1 to 5). A sentence of a one-star or five-star review
takes the review's side. Reviews in between mix praise and blame, so DistilBERT labels a sample of their
sentences; that needs the `sentiment` extra and a few minutes, and is kept in labels.json for the next run.
A fifth of the restaurants is held out to choose the penalty.
"""

import argparse
import csv
import json
import random
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from platewise.dining.sentiment.features import DATA, features, holds_opinion, sentences, tokens

MODEL_LABELLED = 12_000
SURE_LOG_ODDS = 3.0
MIN_RESTAURANTS = 5
PENALTIES = (3, 10, 30, 100)


def read_sentences(path):
    """Each distinct sentence of a useful length, with its restaurant and its review's stars."""
    found = {}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["Rating"][:1].isdigit():
                for sentence in sentences(row["Review"]):
                    if 2 <= len(tokens(sentence)) <= 35:
                        found[sentence] = row["Restaurant"], float(row["Rating"])
    return found


def model_labels(found, cache):
    if not cache.exists():
        from distilbert import DistilBert

        mixed = [text for text, (_, stars) in found.items() if 1 < stars < 5 and len(text) < 110]
        sample = random.Random(0).sample(mixed, min(MODEL_LABELLED, len(mixed)))
        cache.write_text(json.dumps(dict(zip(sample, DistilBert().log_odds(sample), strict=True))))
    return json.loads(cache.read_text())


def labelled(found, odds):
    """(features, positive, restaurant). The teacher calls plain statements negative, so doubtful ones go."""
    for text, (restaurant, stars) in found.items():
        evidence = features(tokens(text))
        opinion = holds_opinion(evidence)
        if stars in (1, 5):
            yield evidence, stars == 5, restaurant
        elif abs(odds.get(text, 0)) > SURE_LOG_ODDS and (opinion or (odds[text] > 0) == (stars > 3)):
            yield evidence, odds[text] > 0, restaurant


def fit(matrix, positive, penalty):
    """Logistic regression in which both classes weigh the same."""
    sign = np.where(positive, 1, -1)
    weight = np.where(positive, 0.5 / positive.mean(), 0.5 / (1 - positive.mean()))

    def loss(w):
        margin = sign * (matrix @ w)
        slope = matrix.T @ (-sign * weight * special.expit(-margin))
        return weight @ np.logaddexp(0, -margin) + penalty @ w**2 / 2, slope + penalty * w

    return optimize.minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", type=Path)
    parser.add_argument("labels", type=Path)
    arguments = parser.parse_args()
    found = read_sentences(arguments.reviews)
    rows, positive, restaurants = zip(*labelled(found, model_labels(found, arguments.labels)), strict=True)
    positive = np.array(positive)

    # A word used of few restaurants is a name or a speciality, and says nothing about other places.
    uses = {(name, restaurant) for row, restaurant in zip(rows, restaurants, strict=True) for name in row}
    counts = Counter(name for name, _ in uses)
    names = [
        "#bias",
        *sorted(n for n, count in counts.items() if count >= MIN_RESTAURANTS * (1 + ("+" in n))),
    ]
    column = {name: index for index, name in enumerate(names)}
    cells = [
        (v, i, column[n]) for i, row in enumerate(rows) for n, v in {**row, "#bias": 1}.items() if n in column
    ]
    values, *places = zip(*cells, strict=True)
    matrix = sparse.csr_array((values, places))
    scale = np.array([0.01 if name.startswith("#") else 2 if "+" in name else 1 for name in names])

    held = np.array([zlib.crc32(restaurant.encode()) % 5 == 0 for restaurant in restaurants])
    right = {}
    for penalty in PENALTIES:
        weights = fit(matrix[~held], positive[~held], penalty * scale)
        right[penalty] = np.mean((matrix[held] @ weights > 0) == positive[held])
        print(f"penalty {penalty}: {right[penalty]:.1%} of {held.sum()} held-out sentences")
    # Other cities write differently, so take the strongest penalty within a point of the best.
    penalty = max(p for p in PENALTIES if right[p] >= max(right.values()) - 0.01)
    weights = fit(matrix, positive, penalty * scale)
    kept = [
        f"{n}\t{w:.2f}\n" for n, w in zip(names, weights, strict=True) if abs(w) >= 0.02 or n.startswith("#")
    ]
    (DATA / "weights.tsv").write_text("".join(kept), encoding="utf-8")
    print(f"Kept {len(kept)} weights from {len(rows)} sentences, with penalty {penalty}.")


if __name__ == "__main__":
    main()
