"""Fit the dish estimator to menus with known nutrients, and measure it on chains that it has not seen.

    python scripts/train_dishes.py dishes.csv

The CSV has the columns chain, name, description, grams, fat_g, saturates_g, sugars_g and sodium_mg, the
nutrients being those of the whole dish. Run it again after changing the menu words or the food table.
"""

import argparse
import csv
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from platewise.dining.dishes.estimate import OFFSETS, Fitted, estimate_dish, names_food
from platewise.dining.dishes.mentions import mentions
from platewise.dining.dishes.terms import DATA, DISH_NUTRIENTS, words
from platewise.health.fsa import fsa_points

ROLES = np.array([1, 0.6, 0.6, 0.3])
PENALTY = 0.5
#: Beyond this, an error counts by its size and not its square: published weights are sometimes wrong.
ROBUST = 0.2


def per_100g(row):
    return [float(row[nutrient]) * 100 / float(row["grams"]) for nutrient in DISH_NUTRIENTS]


def fit(rows):
    read = [(row, mentions(words(row["name"]), words(row["description"]))) for row in rows]
    read = [(row, found) for row, found in read if names_food(found)]
    flat = [mention for _, found in read for mention in found]
    dish = np.repeat(np.arange(len(read)), [len(found) for _, found in read])
    names, term = np.unique([mention.name for mention in flat], return_inverse=True)
    role = np.array([mention.role for mention in flat])
    pulls = np.array([mention.term.pull for mention in flat]) * ROLES[role]
    nutrients = np.array([mention.term.nutrients for mention in flat])
    truth = np.log(np.array([per_100g(row) for row, _ in read]) + OFFSETS)
    by_dish = sparse.csr_array((np.ones(len(flat)), (dish, np.arange(len(flat)))))

    def predict(logs):
        """`logs` holds the logarithm of a factor for each role, then for each term."""
        share = pulls * np.exp(logs[role] + logs[len(ROLES) + term])
        share /= (by_dish @ share)[dish]
        guess = by_dish @ (share[:, None] * nutrients)
        return share, guess, np.log(guess + OFFSETS) - truth

    def loss(logs):
        share, guess, error = predict(logs)
        size = np.sqrt(1 + (error / ROBUST) ** 2)
        slope = share * ((error / size / (guess + OFFSETS))[dish] * (nutrients - guess[dish])).sum(1)
        slopes = np.concatenate([np.bincount(role, slope, len(ROLES)), np.bincount(term, slope)])
        return ROBUST**2 * size.sum() + PENALTY * logs @ logs / 2, slopes + PENALTY * logs

    best = optimize.minimize(loss, np.zeros(len(ROLES) + len(names)), jac=True, method="L-BFGS-B").x
    roles, terms = np.split(np.exp(best), [len(ROLES)])
    spread = float(np.sqrt(np.mean(predict(best)[-1] ** 2)))
    factors = dict(zip(names.tolist(), terms.round(2).tolist(), strict=True))
    return Fitted(round(spread, 3), (ROLES * roles).round(3).tolist(), factors)


def cross_validate(rows):
    """For each chain, its FSA error when left out of the fit, and that of guessing the overall median."""
    usual = np.median([fsa_points(*per_100g(row)) for row in rows])
    errors = {}
    for chain in sorted({row["chain"] for row in rows}):
        fitted = fit([row for row in rows if row["chain"] != chain])
        held = [row for row in rows if row["chain"] == chain]
        true = np.array([fsa_points(*per_100g(row)) for row in held])
        guess = np.array(
            [estimate_dish(row["name"], row["description"], fitted).fsa or usual for row in held]
        )
        errors[chain] = np.abs(guess - true).sum(), np.abs(usual - true).sum()
    return errors


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dishes", type=Path)
    with parser.parse_args().dishes.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    errors = cross_validate(rows)
    errors["All"] = np.sum(list(errors.values()), axis=0)
    for chain, (ours, constant) in errors.items():
        print(f"{chain:20} {ours / constant:.3f} of the constant guess's error")
    (DATA / "fitted.json").write_text(json.dumps(asdict(fit(rows)), indent=0) + "\n")


if __name__ == "__main__":
    main()
