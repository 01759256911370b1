"""The demand model, fitted to many series at once.

    sqrt(demand[s, t]) = level[s, t] * weekday[s, t] * holiday[s, t] + noise

The square root evens out the noise of counts, and the square of its mean lies near the median, which
is what minimises absolute error. Each factor is a ratio of sums that favour recent days, shrunk
towards the same ratio over all series.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

#: Days of history that count: whole weeks, and enough to see the coming weeks a year ago.
WINDOW = 56 * 7
YEAR = 52 * 7
WEEKDAY_HALF_LIFE = 150.0
SMOOTH_HALF_LIFE = 30.0
LEVEL_HALF_LIFE = 20.0
RECENT_HALF_LIFE = 5.0
SPREAD_HALF_LIFE = 60.0
#: The share of the last few days' departure from the level that carries on, and how fast it fades a day.
RECENT_SHARE = 0.35
RECENT_FADE = 0.95
#: How many days of a series' own data the pool's figure is worth.
WEEKDAY_PRIOR = 1.5
HOLIDAY_PRIOR = 3.0
SPREAD_PRIOR = 4.0
#: How many series must agree before half of what they did on this day last year is expected again.
LAST_YEAR_PRIOR = 60.0
#: A party or a power cut counts as no more than this many standard deviations.
CLIP = 1.3
#: Errors ahead are wider than those of the fit, since levels drift.
WIDENING = 1.02
PASSES = 3
#: Sold-out days are filled in from the fit and the fit from them, which settles more slowly.
PASSES_IF_SOLD_OUT = 12
TINY = 1e-9


@dataclass(frozen=True, slots=True)
class Outlook:
    """The square root of demand is normal with this centre and spread. Both are series by days ahead."""

    centre: Floats
    spread: Floats


def fit(demand: Floats, sold_out: NDArray[np.bool_], kinds: NDArray[np.intp]) -> Outlook:
    """Forecast from `demand`, series by days with NaN for no value, in whole weeks.

    `kinds` numbers the kind of each of these days, 0 being ordinary, and runs on over the days to forecast.
    """
    past = demand.shape[1]
    seen = np.isfinite(demand).astype(np.float64)
    recorded = np.sqrt(np.nan_to_num(demand))
    roots = steady = recorded
    weekdays = np.arange(len(kinds)) % 7
    holiday = np.ones((len(demand), len(kinds)))
    level = _ratio(roots.sum(1), seen.sum(1))[:, None]
    smoother = _smoother(past // 7)
    censored = sold_out.any()

    for _ in range(PASSES_IF_SOLD_OUT if censored else PASSES):
        weekday = _factors(
            steady, seen * level * holiday[:, :past], weekdays, WEEKDAY_HALF_LIFE, WEEKDAY_PRIOR
        )
        if kinds.any():
            holiday = _factors(roots, seen * level * weekday[:, :past], kinds, np.inf, HOLIDAY_PRIOR)
            holiday[:, kinds == 0] = 1
        shape = weekday * holiday
        exposure = seen * shape[:, :past]
        level = _ratio(_weekly(steady) @ smoother, _weekly(exposure) @ smoother).repeat(7, axis=1)
        fitted = level * exposure
        spread = _spread(roots - fitted, seen)
        if censored:
            roots = np.where(sold_out, _mean_above(recorded, fitted, spread), recorded)
        steady = np.clip(roots, fitted - CLIP * spread, fitted + CLIP * spread)

    ahead = np.arange(len(kinds) - past)
    settled, recent = (
        _ratio(steady @ weights, exposure @ weights)[:, None]
        for weights in (_decay(past, LEVEL_HALF_LIFE), _decay(past, RECENT_HALF_LIFE))
    )
    centre = (settled + RECENT_SHARE * RECENT_FADE**ahead * (recent - settled)) * shape[:, past:]
    same_day = past + ahead - YEAR
    known = (same_day >= 0) & (same_day < past)
    known[known] = (kinds[past:][known] == 0) & (kinds[same_day[known]] == 0)
    centre[:, known] *= _shared_surprise(roots[:, same_day[known]], fitted[:, same_day[known]])
    # A short history leaves the level and the seven weekdays uncertain too.
    uncertainty = np.sqrt(1 + 8 / np.maximum(seen.sum(1, keepdims=True), 1))
    return Outlook(centre, spread * uncertainty * WIDENING * (1 + ahead / 500))


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.maximum(below, 1e-300)


def _decay(days: int, half_life: float) -> Floats:
    return np.asarray(0.5 ** (np.arange(days)[::-1] / half_life))


def _weekly(values: Floats) -> Floats:
    return np.asarray(values.reshape(len(values), -1, 7).sum(2))


def _smoother(weeks: int) -> Floats:
    apart = np.abs(np.subtract.outer(np.arange(weeks), np.arange(weeks)))
    return np.asarray(0.5 ** (7 * apart / SMOOTH_HALF_LIFE))


def _factors(
    roots: Floats, expected: Floats, groups: NDArray[np.intp], half_life: float, prior: float
) -> Floats:
    """For each series and day, how far the days of its group run above what is otherwise expected."""
    past = roots.shape[1]
    weights = np.eye(groups.max() + 1)[groups[:past]] * _decay(past, half_life)[:, None]
    # In units of each series' usual day, so that a large series has no more say than a small one.
    usual = np.maximum(_ratio(expected.sum(1), (expected > 0).sum(1)), TINY)[:, None]
    got, due = roots @ weights / usual, expected @ weights / usual
    pooled = (got.sum(0) + 1) / (due.sum(0) + 1)
    return np.asarray(((got + prior * pooled) / (due + prior))[:, groups])


def _spread(errors: Floats, seen: Floats) -> Floats:
    """Each series' standard deviation, from absolute errors so that one odd day does not widen it much."""
    weights = _decay(seen.shape[1], SPREAD_HALF_LIFE)
    total, days = np.abs(errors) @ weights * np.sqrt(np.pi / 2), seen @ weights
    own = _ratio(total, days)
    # Few days fit too well, so they lean on the 0.5 of pure counting noise if that is more.
    return np.asarray((total + SPREAD_PRIOR * np.maximum(own, 0.5)) / (days + SPREAD_PRIOR))[:, None]


def _mean_above(bound: Floats, centre: Floats, spread: Floats) -> Floats:
    """The mean of a normal variable known to be at least `bound`."""
    from scipy.special import erfcx

    hazard = np.sqrt(2 / np.pi) / erfcx((bound - centre) / spread / np.sqrt(2))
    return np.asarray(centre + spread * hazard)


def _shared_surprise(roots: Floats, fitted: Floats) -> Floats:
    """For each day, the factor by which the series together beat their fit."""
    open_ = fitted > TINY
    surprises = np.where(open_, np.clip(roots / np.maximum(fitted, TINY) - 1, -0.5, 0.5), 0)
    return np.asarray(1 + surprises.sum(0) / (open_.sum(0) + LAST_YEAR_PRIOR))
