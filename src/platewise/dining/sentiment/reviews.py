"""Scores from -1 to 1 for a review and for each aspect that it speaks of."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import tanh
from statistics import fmean

from platewise.dining.phrases import Phrases
from platewise.dining.sentiment.features import (
    CONCESSIONS,
    DATA,
    TURNS,
    features,
    holds_opinion,
    sentences,
    tokens,
)

ASPECTS = ("food", "service", "price", "ambience")
_CLAUSE_STARTS = TURNS | CONCESSIONS | {",", ";", ".", "and"}
#: An English sentence of this many words has one that the model knows.
_FOREIGN_LENGTH = 6
#: The large model's share of the log odds. It is the better judge, and the linear one settles close calls.
_SECOND_OPINION = 2 / 3

#: Gives the log odds that each sentence is positive, as `Transformer.log_odds` does.
Judge = Callable[[Sequence[str]], Sequence[float]]


@dataclass(frozen=True, slots=True)
class Sentiment:
    #: Above 0 is positive. `None` if the text is empty or plainly not English.
    score: float | None
    #: Every one of `ASPECTS`; `None` where the review does not speak of it.
    aspects: dict[str, float | None]


def review_sentiments(texts: Sequence[str], second_opinion: Judge | None = None) -> list[Sentiment]:
    """Score English reviews. A review's score is the mean over its sentences of 2 P(positive) - 1."""
    reviews = [sentences(text) for text in texts]
    others = iter(second_opinion([s for review in reviews for s in review])) if second_opinion else None
    found = []
    for review in reviews:
        scores = []
        aspects = defaultdict(list)
        for sentence in review:
            words = tokens(sentence)
            odds = log_odds(words)
            other = next(others) if others else None
            if odds is None:
                continue
            score = tanh((odds if other is None else odds + _SECOND_OPINION * (other - odds)) / 2)
            scores.append(score)
            for named, clause in _clauses(words):
                own = score if len(clause) == len(words) else tanh((log_odds(clause) or 0) / 2)
                for aspect in named:
                    aspects[aspect].append(own)
        found.append(Sentiment(_mean(scores), {aspect: _mean(aspects[aspect]) for aspect in ASPECTS}))
    return found


def log_odds(words: list[str]) -> float | None:
    """The linear model's log odds that a sentence is positive, or `None` if it is plainly not English."""
    weights = _weights()
    evidence = features(words)
    latin = [word for word in words if word.isascii() and word.isalpha()]
    foreign = not latin or (
        sum(map(str.isalpha, words)) >= _FOREIGN_LENGTH and not any(word in weights for word in latin)
    )
    if foreign and not holds_opinion(evidence):
        return None
    return weights["#bias"] + sum(weights.get(name, 0) * value for name, value in evidence.items())


def _mean(scores: list[float]) -> float | None:
    return round(fmean(scores), 4) if scores else None


def _clauses(words: list[str]) -> Iterator[tuple[set[str], list[str]]]:
    """Cut a sentence where it moves on to another aspect, so that each is judged by its own words."""
    cues = _aspect_words()
    starts = [0] + [index for index, word in enumerate(words) if index and word in _CLAUSE_STARTS]
    named: set[str] = set()
    clause: list[str] = []
    opinion = False
    for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
        part = words[start:end]
        here = {
            a
            for term in cues.join(part)
            if (a := cues.values.get(term) or cues.values.get(term.removesuffix("s")))
        }
        # In "food and service were poor" the first part has no opinion of its own, and shares the second's.
        if named and here and here != named and opinion:
            yield named, clause
            named, clause, opinion = set(), [], False
            part = part[1:]
        named |= here
        clause += part
        opinion = opinion or holds_opinion(features(part))
    yield named, clause


@cache
def _aspect_words() -> Phrases[str]:
    return Phrases.read(DATA / "aspects.txt", str, tokens)


@cache
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in (DATA / "weights.tsv").read_text(encoding="utf-8").splitlines())
    return {name: float(weight) for name, weight in rows}
