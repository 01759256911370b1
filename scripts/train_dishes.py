"""Fit the dish estimator to menus with known nutrients, and measure it on chains that it has not seen.

    python scripts/train_dishes.py dishes.csv

The CSV has the columns chain, name, description, grams, fat_g, saturates_g, sugars_g and sodium_mg, the
nutrients being those of the whole dish. Run it again after changing the menu words or the food table.
"""

import argparse
import csv
import json
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from platewise.dining.dishes.estimate import Fitted, estimate_dish, names_food
from platewise.dining.dishes.mentions import mentions
from platewise.dining.dishes.terms import DATA, DISH_NUTRIENTS, words
from platewise.health.fsa import fsa_points

#: Errors are measured in log(nutrient + offset), so that traces far below the green limits do not matter.
OFFSETS = np.array([3, 1.5, 5, 120])
ROLES = np.array([1, 0.6, 0.6, 0.3])
PULL_PENALTY, NUTRIENT_PENALTY = 0.5, 2.0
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
    by_dish, by_term, by_role = (
        sparse.csr_array((np.ones(len(flat)), (index, np.arange(len(flat)))), shape=(size, len(flat)))
        for index, size in ((dish, len(read)), (term, len(names)), (role, len(ROLES)))
    )
    penalties = np.array([PULL_PENALTY, *[NUTRIENT_PENALTY] * len(OFFSETS)])

    def split(logs):
        return logs[: len(ROLES)], logs[len(ROLES) :].reshape(len(names), -1)

    def loss(logs):
        roles, terms = split(logs)
        share = pulls * np.exp(terms[term, 0] + roles[role])
        share /= (by_dish @ share)[dish]
        amounts = nutrients * np.exp(terms[term, 1:])
        guess = by_dish @ (share[:, None] * amounts)
        error = np.log(guess + OFFSETS) - truth
        size = np.sqrt(1 + (error / ROBUST) ** 2)
        slope = (error / size / (guess + OFFSETS))[dish] * share[:, None]
        pull_slope = (slope * (amounts - guess[dish])).sum(1)
        term_slopes = by_term @ np.column_stack([pull_slope, slope * amounts]) + penalties * terms
        value = ROBUST**2 * size.sum() + (penalties * terms**2).sum() / 2 + roles @ roles / 2
        return value, np.concatenate([by_role @ pull_slope + roles, term_slopes.ravel()])

    start = np.zeros(len(ROLES) + len(names) * len(penalties))
    roles, terms = split(optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x)
    factors = dict(zip(names.tolist(), np.exp(terms).round(2).tolist(), strict=True))
    return Fitted((ROLES * np.exp(roles)).round(3).tolist(), factors)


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
    fitted = fit(rows)
    lines = ",\n".join(f"{json.dumps(name)}: {factors}" for name, factors in fitted.factors.items())
    (DATA / "fitted.json").write_text(f'{{"roles": {fitted.roles}, "factors": {{\n{lines}\n}}}}\n')


if __name__ == "__main__":
    main()
