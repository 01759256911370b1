"""How much each term of the objective counts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from platewise.errors import PlatewiseError

#: Each term as a mix of parts. Every part, and so every term, runs from 0 to 1.
THESIS_TERMS: Mapping[str, Mapping[str, float]] = {
    "taste": {"taste": 1},
    "popularity": {"popularity": 1},
    "diversity": {"unlikeness": 1},
    "health": {"pyramid": 1},
}
TERMS: Mapping[str, Mapping[str, float]] = {
    **THESIS_TERMS,
    "diversity": {"unlikeness": 0.85, "freshness": 0.15},
    "health": {"pyramid": 0.3, "nutrients": 0.4, "traffic_lights": 0.3},
    "cost": {"cost": 1},
    "perishables": {"perishables": 1},
    "ease": {"dinner_size": 0.35, "whole_plate": 0.35, "quickness": 0.3},
}
DEFAULT_WEIGHTS: Mapping[str, float] = {
    "taste": 0.25,
    "popularity": 0.04,
    "diversity": 0.24,
    "health": 0.27,
    "cost": 0.04,
    "perishables": 0.03,
    "ease": 0.13,
}

_THESIS_NAMES = {"Eapp": "taste", "Pop": "popularity", "Div": "diversity", "Health": "health"}
PRESETS = (
    "Equal",
    "Div",
    "Eapp",
    "Pop",
    "Health",
    "Health+Div",
    "Health+Pop",
    "Health+Eapp",
    "Eapp+Pop",
    "Eapp+Div",
    "Div+Pop",
)


@dataclass(frozen=True)
class Weights:
    """A weight for each term. They add up to 1, so a score runs from 0 to 1."""

    terms: Mapping[str, float] = field(default_factory=lambda: DEFAULT_WEIGHTS)
    #: Use the four terms exactly as Nielsen et al. define them.
    thesis: bool = False

    @classmethod
    def preset(cls, name: str) -> "Weights":
        """Return a preset of the thesis: the terms that it names share 1."""
        known = next((preset for preset in PRESETS if preset.casefold() == name.strip().casefold()), None)
        if known is None:
            raise PlatewiseError(f"{name!r} is not a preset. Choose from {', '.join(PRESETS)}.")
        named = list(_THESIS_NAMES) if known == "Equal" else known.split("+")
        return cls(
            {term: (short in named) / len(named) for short, term in _THESIS_NAMES.items()}, thesis=True
        )

    @classmethod
    def adjusted(cls, changes: Mapping[str, float]) -> "Weights":
        """Return the default weights with some replaced, scaled to add up to 1."""
        for term, weight in changes.items():
            if term not in TERMS:
                raise PlatewiseError(f"{term!r} is not a term. Choose from {', '.join(TERMS)}.")
            if not 0 <= weight < math.inf:
                raise PlatewiseError(f"The weight of {term} is {weight:g}. Give a number from 0 up.")
        terms = {**DEFAULT_WEIGHTS, **changes}
        total = sum(terms.values())
        if not total:
            raise PlatewiseError("Every weight is 0. Give at least one term a weight above 0.")
        return cls({term: weight / total for term, weight in terms.items()})

    @property
    def mixes(self) -> Mapping[str, Mapping[str, float]]:
        return THESIS_TERMS if self.thesis else TERMS

    def of_parts(self) -> dict[str, float]:
        """Return the weight of each part that counts."""
        return {
            part: weight * share
            for term, weight in self.terms.items()
            for part, share in self.mixes[term].items()
            if weight
        }
