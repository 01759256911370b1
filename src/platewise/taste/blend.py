"""How the hybrid weighs its signals, and how it learns the weights from ratings that it holds back.

A person's profile is the mean of their recipes' traits, signed by affinity. A signal is the product of a
part of the profile with a part of a recipe's traits. The score is a weighted sum of signals, so it is
linear in the recipe's traits: one matrix product scores a whole batch.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from platewise.taste.history import Floats
from platewise.taste.linalg import Sparse, scale_rows
from platewise.taste.shelves import Queries
from platewise.taste.traits import (
    AUDIENCE,
    AUDIENCE_VINTAGE,
    CIRCLES,
    ESTEEM,
    KEENNESS,
    POPULARITY,
    STYLE,
    TOPICS,
    VINTAGE,
    WIDTH,
    crowd_traits,
    interest,
)

FOLDS = 5
#: Bounds on the work of validation, whatever the size of the data.
MOST_PEOPLE, MOST_HITS = 8000, 4000
SHORTLIST = 200
#: A history of this length is short, and a newcomer's is at most twice as long.
SHORT = 5
_BATCH = 500
#: How firmly a weight stays at its default, counted in held-back ratings.
_FIRMNESS = 3.0


class Signal(NamedTuple):
    #: `None` for a signal that is the same for everybody.
    of_profile: slice | None
    of_recipe: slice
    #: Brings the signal to about the size of the others, so that one firmness suits all.
    unit: float = 1
    default: float = 0


def _one(trait: int) -> slice:
    return slice(trait, trait + 1)


def _band(block: slice, start: int, stop: int) -> slice:
    return slice(block.start + start, block.start + stop)


_STYLES = [_one(trait) for trait in range(STYLE.start, STYLE.stop)]
SIGNALS = (
    Signal(None, _one(POPULARITY), default=1),
    Signal(None, _one(KEENNESS)),
    Signal(None, _one(ESTEEM), default=1),
    Signal(_one(POPULARITY), _one(POPULARITY)),
    Signal(_one(KEENNESS), _one(KEENNESS), 10),
    *(Signal(None, style, 0.3) for style in _STYLES),
    *(Signal(style, style, 0.5) for style in _STYLES),
    *(Signal(_band(TOPICS, *band), _band(TOPICS, *band), 5, 0.7) for band in ((0, 8), (8, 48))),
    Signal(TOPICS, AUDIENCE, 50, 0.3),
    Signal(AUDIENCE, TOPICS, 50),
    Signal(_one(VINTAGE), _one(VINTAGE), 10),
    Signal(_one(VINTAGE), _one(AUDIENCE_VINTAGE), 50),
    Signal(_one(AUDIENCE_VINTAGE), _one(AUDIENCE_VINTAGE), 300),
    *(
        Signal(_band(CIRCLES, start, stop), _band(CIRCLES, start, stop), 0.3, default)
        for start, stop, default in ((0, 2, 0.5), (2, 7, 0.3), (7, 20, 0.1), (20, 40, 0))
    ),
)
#: A row for each signal, then one for shared title words. A column for each of `People.gates`.
DEFAULT_WEIGHTS = np.array([*([signal.default, 0, 0] for signal in SIGNALS), [1, 0, 0]], np.float32)


class People(NamedTuple):
    """Profiles, one in each row."""

    traits: Floats
    titles: Sparse
    #: 1; the log of the history's length about that of a usual one; and how near it is to empty.
    gates: Floats


class _Cases(NamedTuple):
    """Some people's shortlists, each with at least one held-back recipe on it."""

    #: People by shortlist by signals.
    signals: Floats
    gates: Floats
    #: People by shortlist: what ranking the recipe first would gain.
    gains: Floats


def evidence(affinity: Sparse) -> Floats:
    return np.asarray(abs(affinity).sum(axis=1), dtype=np.float32)


def profiles(affinity: Sparse, sizes: Floats, centred: Floats, titles: Sparse, usual_size: float) -> People:
    gate = np.log((sizes + 1) / np.float32(usual_size + 1)).clip(-1.5, 2.5)
    return People(
        scale_rows(affinity, 1 / (sizes + 2)) @ centred,
        scale_rows(affinity, (sizes + 1) ** -0.5) @ titles,
        np.column_stack([np.ones_like(gate), gate, SHORT / (sizes + SHORT)]),
    )


def queries(people: People, weights: Floats, *, personal_only: bool = False) -> Queries:
    gated = people.gates @ weights.T
    dense = np.zeros((len(gated), WIDTH), np.float32)
    for signal, weight in zip(SIGNALS, gated.T[:, :, None], strict=False):
        if signal.of_profile:
            dense[:, signal.of_recipe] += signal.unit * weight * people.traits[:, signal.of_profile]
        elif not personal_only:
            dense[:, signal.of_recipe] += signal.unit * weight
    return Queries(dense, scale_rows(people.titles, gated[:, -1]))


def learn_weights(affinity: Sparse, given: Floats, titles: Sparse, usual_size: float, seed: int) -> Floats:
    """Hold back each fifth of the ratings in turn, and find the weights that best rank them."""
    fold_of = np.random.default_rng(seed).integers(FOLDS, size=affinity.nnz)
    cases: list[_Cases] = []
    weights = DEFAULT_WEIGHTS
    for fold in range(FOLDS):
        kept, held = affinity.copy(), affinity.copy()
        kept.data[fold_of == fold] = 0
        held.data = ((fold_of == fold) & (held.data > 0)).astype(np.float32)
        kept.eliminate_zeros()
        cases += _cases(kept, held, given, titles, usual_size, weights, seed + fold)
        # Later folds draw up their shortlists with what the first has taught.
        if fold in (0, FOLDS - 1):
            weights = _fit_softmax(cases, weights)
    return weights


def _cases(
    kept: Sparse, held: Sparse, given: Floats, titles: Sparse, usual_size: float, weights: Floats, seed: int
) -> Iterator[_Cases]:
    traits, centre = crowd_traits(kept, given, seed)
    wanted: Floats = held.sum(axis=1)
    judges = np.random.default_rng(seed).permutation(np.flatnonzero(wanted))[:MOST_PEOPLE]
    length = min(SHORTLIST, len(traits) // 2)
    by_word = csr_array(titles.T)
    batches = [(judges[start : start + _BATCH], False) for start in range(0, len(judges), _BATCH)]
    # Where all have rated much, some also stand in for newcomers, or the weights would not suit those.
    if usual_size > 2 * SHORT:
        batches = [(batch, True) for batch, _ in batches[:2]] + batches
    hits = 0
    for batch, as_newcomers in batches:
        histories = interest(_cut_short(kept[batch], seed) if as_newcomers else kept[batch])
        people = profiles(histories, evidence(histories), traits - centre, titles, usual_size)
        shared_words = (people.titles @ by_word).toarray()
        scores = queries(people, weights)[0] @ traits.T + shared_words * (people.gates @ weights[-1])[:, None]
        scores[kept[batch].nonzero()] = -np.inf
        shortlist = np.argpartition(-scores, length, axis=1)[:, :length]
        # As in nDCG, a hit counts for less the more recipes there are to find.
        gains = np.take_along_axis(held[batch].toarray(), shortlist, axis=1) / np.sqrt(wanted[batch, None])
        hit = gains.any(axis=1)
        listed, profile = traits[shortlist[hit]], people.traits[hit]
        columns = [
            signal.unit
            * np.einsum("ukd,ud->uk", listed[..., signal.of_recipe], profile[:, signal.of_profile])
            if signal.of_profile
            else signal.unit * listed[..., signal.of_recipe.start]
            for signal in SIGNALS
        ]
        signals = np.stack([*columns, np.take_along_axis(shared_words, shortlist, axis=1)[hit]], axis=-1)
        yield _Cases(signals, people.gates[hit], gains[hit].astype(np.float32))
        if (hits := hits + hit.sum()) >= MOST_HITS:
            return


def _cut_short(histories: Sparse, seed: int) -> Sparse:
    random, lengths = np.random.default_rng(seed), np.diff(histories.indptr)
    chance = random.uniform(0, 2 * SHORT, len(lengths)) ** 2 / (2 * SHORT) / np.maximum(lengths, 1)
    stays = random.random(histories.nnz) < np.repeat(chance, lengths)
    return csr_array((histories.data * stays, histories.indices, histories.indptr), histories.shape)


def _fit_softmax(cases: list[_Cases], start: Floats) -> Floats:
    """Maximise the likelihood that each held-back recipe is drawn from its shortlist, by Newton's method."""
    weights = start.ravel().astype(np.float64)
    for _ in range(8):
        gradient = _FIRMNESS * (DEFAULT_WEIGHTS.ravel() - weights)
        curvature = _FIRMNESS * np.eye(len(weights))
        gated = weights.reshape(start.shape).T.astype(np.float32)
        for signals, gates, gains in cases:
            scores = (signals @ (gates @ gated)[..., None])[..., 0]
            chances = np.exp(scores - scores.max(axis=1, keepdims=True))
            chances /= chances.sum(axis=1, keepdims=True)
            centred = signals - chances[:, None] @ signals
            gradient += ((gains[:, None] @ centred)[:, 0].T @ gates).ravel()
            centred *= np.sqrt(chances * gains.sum(axis=1, keepdims=True))[..., None]
            spreads, pairs = centred.swapaxes(1, 2) @ centred, gates[:, :, None] * gates[:, None]
            curvature += np.tensordot(spreads, pairs, (0, 0)).swapaxes(1, 2).reshape(curvature.shape)
        step = np.linalg.solve(curvature, gradient)
        # A full step from far away can overshoot.
        weights += step / max(1, abs(step).max())
        if abs(step).max() < 0.02:
            break
    return weights.reshape(start.shape).astype(np.float32)
