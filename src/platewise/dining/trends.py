"""Terms that rise or fall between two periods by more than chance would give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import stats

FALSE_DISCOVERY_RATE = 0.05
#: A term with fewer mentions in the two periods together is not tested.
MIN_MENTIONS = 10
#: With very many mentions a tiny change is certain, but it is no trend.
MIN_CHANGE = 1.2
#: From this many tested terms on, their scatter shows how much counts bunch.
MIN_TERMS_FOR_DISPERSION = 20


@dataclass(frozen=True, slots=True)
class Trend:
    term: str
    before: int
    after: int
    direction: Literal["rising", "falling"]
    #: The term's share after, over its share before. Half a mention more in each keeps it finite.
    change: float
    #: The least false discovery rate at which the term is reported.
    q_value: float


@dataclass(frozen=True, slots=True)
class Trends:
    #: Surest first.
    found: list[Trend]
    #: How many terms had enough mentions. 0 means too little data, which differs from no trend.
    tested: int


def find_trends(
    before: Mapping[str, int], after: Mapping[str, int], totals: tuple[float, float] | None = None
) -> Trends:
    """Test each term's share of all activity, so that a busier or longer period is no trend.

    Count a person once for each term and period. `totals` is each period's whole activity, and defaults to
    the sum of its counts. If nothing changed, a term's mentions split between the periods binomially, as the
    totals do. The two-sided exact tests are corrected by Benjamini and Hochberg's method.
    """
    total_before, total_after = totals or (sum(before.values()), sum(after.values()))
    terms = sorted(t for t in {*before, *after} if before.get(t, 0) + after.get(t, 0) >= MIN_MENTIONS)
    if not (terms and total_before and total_after):
        return Trends([], 0)
    old, new = (np.array([counts.get(term, 0) for term in terms], dtype=float) for counts in (before, after))
    share = total_after / (total_before + total_after)

    # Mentions come in bunches (a party, a shared post), which makes each worth less than one draw.
    dispersion = 1.0
    if len(terms) >= MIN_TERMS_FOR_DISPERSION:
        squares = (new - (old + new) * share) ** 2 / ((old + new) * share * (1 - share))
        dispersion = max(1.0, float(np.quantile(squares, 0.75) / stats.chi2.ppf(0.75, 1)))
    # Binomial tails, written as beta integrals so that counts need not be whole.
    at_least = stats.beta.cdf(share, np.maximum(new / dispersion, 1e-12), old / dispersion + 1)
    at_most = stats.beta.sf(share, new / dispersion + 1, np.maximum(old / dispersion, 1e-12))
    q_values = stats.false_discovery_control(np.minimum(2 * np.minimum(at_least, at_most), 1))

    changes = (new + 0.5) / (old + 0.5) * total_before / total_after
    found = [
        Trend(term, before.get(term, 0), after.get(term, 0), "rising" if change > 1 else "falling", change, q)
        for term, change, q in zip(terms, changes.tolist(), q_values.tolist(), strict=True)
        if q <= FALSE_DISCOVERY_RATE and max(change, 1 / change) >= MIN_CHANGE
    ]
    return Trends(sorted(found, key=lambda trend: trend.q_value), len(terms))
