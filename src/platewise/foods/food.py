"""One row of the food table."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, eq=False)
class Food:
    """A food in one state. Weights are grams of the edible part unless they say otherwise."""

    #: The food's row in its table, and its column in the catalogue.
    index: int
    #: Unique, in lower case: "onion", "tomato, canned".
    name: str
    #: Per 100 g, in the order of `NUTRIENTS`; NaN is unknown.
    nutrients: tuple[float, ...]
    #: "table" (curated), "sr28" (the fallback, which knows no allergens) or "household".
    origin: str = "table"
    sr28: str | None = None
    synonyms: tuple[str, ...] = ()
    #: raw, dry, cooked, canned, drained or ready.
    state: str = "raw"
    group: str = "other"
    tier: str | None = None
    aisle: str = "other"
    #: `None` is unknown, which is never "free from".
    allergens: frozenset[str] | None = None
    #: The diets that exclude it; `None` is unknown.
    breaks_diets: frozenset[str] | None = None
    #: Made by a manufacturer, so brands differ and people must check the label.
    packaged: bool = False
    #: Grams per millilitre as cooks measure it (chopped, grated).
    density: float | None = None
    #: Grams of one "piece", "small", "large", "clove", "slice", "bunch", "can" and so on.
    portions: Mapping[str, float] = field(default_factory=dict)
    #: The share of the bought weight that is bone, shell or peel.
    refuse: float = 0.0
    #: The share of a can or jar that is left after draining.
    drained: float = 1.0
    #: Cooked weight over dry weight, for foods that take up water.
    swell: float = 1.0
    #: How a shop sells it: a word ("tin", "bunch", "piece") and its bought weight; `None` is loose by weight.
    pack: tuple[str, float] | None = None
    #: An estimate in euros per kilogram.
    price: float | None = None
    #: Days that it keeps once bought or opened; `None` is months.
    keeps_days: int | None = None
    #: Most kitchens have it: salt, pepper, oil, water.
    staple: bool = False
    #: Where the nutrients come from: "sr28" (this very food), "like" (a similar one), "adjusted" (one of
    #: those with a figure replaced), "blend" (of SR28 foods) or "label" (typical figures).
    basis: str = "sr28"
    #: The nutrients that its SR28 row lacks, each with the identifier of the like food that gave it.
    filled: Mapping[str, str] = field(default_factory=dict)
    #: The share of a meat's fat that melts out in cooking. It is eaten only if the pan juices are.
    renders: float = 0.0
