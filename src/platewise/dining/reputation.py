"""From reviews' scores to a restaurant's standing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from numpy.typing import NDArray

from platewise.dining.places import Reputation

Values = TypeVar("Values", float, NDArray[Any])

#: Every restaurant starts with this many reviews of the usual kind.
PRIOR_REVIEWS = 5
#: Fewer reviews than this give no verdict, and praise nothing.
MIN_REVIEWS = 3
_VERDICTS = ((0.55, "very good"), (0.2, "good"), (-0.2, "mixed"), (-2, "poor"))


class Scored(NamedTuple):
    score: float | None
    aspects: Mapping[str, float]
    topics: Sequence[str]


def add_up(reviews: Sequence[Scored]) -> Reputation:
    scores = [review.score for review in reviews if review.score is not None]
    aspects: dict[str, tuple[int, float]] = {}
    for review in reviews:
        for aspect, score in review.aspects.items():
            count, total = aspects.get(aspect, (0, 0.0))
            aspects[aspect] = count + 1, total + score
    named = Counter(topic for review in reviews if (review.score or 0) > 0 for topic in review.topics)
    praised = tuple(topic for topic, count in named.most_common(20) if count >= MIN_REVIEWS)
    return Reputation((len(scores), sum(scores)), aspects, praised)


def shrunk(count: Values, total: Values, usual: float) -> Values:
    """The mean score, drawn towards the usual one where reviews are few."""
    mean: Values = (total + PRIOR_REVIEWS * usual) / (count + PRIOR_REVIEWS)
    return mean


def verdict(count: int, total: float) -> str | None:
    """In words, from the reviews alone: a restaurant is never called good because others are."""
    if count < MIN_REVIEWS:
        return None
    return next(word for least, word in _VERDICTS if total / (count + 1) >= least)
