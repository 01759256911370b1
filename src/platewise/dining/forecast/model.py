"""The demand model, fitted to many series at once.

    sqrt(demand[s, t]) = level[s, t] * weekday[s, t] * holiday[s, t] + noise

The square root evens out the noise of counts, and the square of its mean lies near the median, which
is what minimises absolute error. Each factor is a ratio of sums that favour recent days, shrunk
towards what the series show together.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

YEAR = 52 * 7
MONTH = 4 * 7
#: Days of history that count: enough to see the coming weeks a year ago, and what led up to them.
WINDOW = YEAR + MONTH

# Half-lives, in days.
WEEKDAY_MEMORY = 220.0
PAST_LEVEL_MEMORY = 30.0
LEVEL_MEMORY = 25.0
RECENT_MEMORY = 7.0
SPREAD_MEMORY = 60.0
HABIT_MEMORY = 14.0

#: The last few days' departure from the level is wholly believed once it is this many standard deviations.
SURE_SHIFT = 0.6
#: The share of a weekday's latest errors that carries on.
HABIT_SHARE = 0.2
#: How much quieter than its own record a weekday is, if it is hardly ever open.
RARELY_OPEN = 0.12
#: How much the weekday factors of series differ until there are enough series to tell, and how many that is.
WEEKDAY_SCATTER = 0.1
SCATTER_PRIOR = 5.0
#: How many days of a series' own data a general figure is worth.
HOLIDAY_PRIOR = 3.0
SPREAD_PRIOR = 4.0
#: How many series must agree before half of what they did on one day last year is expected again.
LAST_YEAR_PRIOR = 100.0
#: The shares of last year's seasonal drift expected again: that of all series, and a series' own.
SHARED_DRIFT, OWN_DRIFT = 0.4, 0.15
#: A party or a power cut counts as no more than this many standard deviations.
CLIP = 1.3
#: Errors ahead are wider than those of the fit, since levels drift.
WIDENING, WIDENING_A_DAY = 1.02, 0.002
PASSES = 5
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
    roots = steady = recorded = np.sqrt(np.nan_to_num(demand))
    holiday = np.ones((len(demand), len(kinds)))
    level = _ratio(roots.sum(1), seen.sum(1))[:, None]
    spread = _spread(roots - level * seen, seen)
    weeks = np.arange(0, past, 7)
    smoother = 0.5 ** (np.abs(np.subtract.outer(weeks, weeks)) / PAST_LEVEL_MEMORY)
    censored = sold_out.any()

    for _ in range(PASSES_IF_SOLD_OUT if censored else PASSES):
        weekday = _weekday_factors(steady, seen * level * holiday[:, :past], spread)[
            :, np.arange(len(kinds)) % 7
        ]
        if kinds.any():
            holiday = _holiday_factors(roots, seen * level * weekday[:, :past], kinds)
        shape = weekday * holiday
        exposure = seen * shape[:, :past]
        level = _ratio(_weekly(steady) @ smoother, _weekly(exposure) @ smoother).repeat(7, axis=1)
        fitted = level * exposure
        spread = _spread(roots - fitted, seen)
        if censored:
            roots = np.where(sold_out, _mean_above(recorded, fitted, spread), recorded)
        steady = np.clip(roots, fitted - CLIP * spread, fitted + CLIP * spread)

    ahead = np.arange(len(kinds) - past)
    centre = _level_now(steady, exposure, spread) * shape[:, past:]
    centre = _with_weekday_habits(centre, steady - fitted, seen)
    if past > YEAR:
        same_days = slice(past - YEAR, past - YEAR + len(ahead))
        ordinary = (kinds[same_days] == 0) & (kinds[past:] == 0)
        centre *= np.where(ordinary, _shared_surprise(roots[:, same_days], fitted[:, same_days]), 1)
        centre *= _seasonal_drift(steady, exposure, len(ahead))
    # A short history leaves the level and the seven weekdays uncertain too.
    uncertainty = np.sqrt(1 + 8 / np.maximum(seen.sum(1, keepdims=True), 1))
    return Outlook(centre, spread * uncertainty * (WIDENING + WIDENING_A_DAY * ahead))


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.maximum(below, 1e-300)


def _decay(days: int, half_life: float) -> Floats:
    return np.asarray(0.5 ** (np.arange(days)[::-1] / half_life))


def _by_weekday(days: int, half_life: float) -> Floats:
    """Days by weekday: each day's weight, in its own weekday's column."""
    return np.eye(7)[np.arange(days) % 7] * _decay(days, half_life)[:, None]


def _weekly(values: Floats) -> Floats:
    return np.asarray(values.reshape(len(values), -1, 7).sum(2))


def _sums_in_usual_days(roots: Floats, expected: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """Weighted sums of both, and the usual day that is their unit, so that large series have no more say."""
    usual = np.maximum(_ratio(expected.sum(1), (expected > 0).sum(1)), TINY)[:, None]
    return roots @ weights / usual, expected @ weights / usual, usual


def _weekday_factors(roots: Floats, expected: Floats, spread: Floats) -> Floats:
    """Series by weekday: the posterior mean, under a normal prior whose moments come from all the series.

    The prior's covariance lets a quiet Monday suggest a quiet Tuesday, if it does so elsewhere.
    """
    got, due, usual = _sums_in_usual_days(roots, expected, _by_weekday(roots.shape[1], WEEKDAY_MEMORY))
    pooled = (got.sum(0) + 1) / (due.sum(0) + 1)
    excess = got - due * pooled
    rough = np.clip(excess / (due + 1), -2, 2)
    scatter = (rough.T @ rough + SCATTER_PRIOR * WEEKDAY_SCATTER**2 * np.eye(7)) / (
        due.any(1).sum() + SCATTER_PRIOR
    )
    precision = np.linalg.inv(scatter) + np.eye(7) * (due * (usual / spread) ** 2)[:, None]
    own = np.linalg.solve(precision, (excess * (usual / spread) ** 2)[..., None])[..., 0]
    return np.asarray(np.maximum(pooled + own, TINY))


def _holiday_factors(roots: Floats, expected: Floats, kinds: NDArray[np.intp]) -> Floats:
    """Series by day: how far days of its kind have run above what was otherwise expected."""
    got, due, _ = _sums_in_usual_days(roots, expected, np.eye(kinds.max() + 1)[kinds[: roots.shape[1]]])
    pooled = (got.sum(0) + 1) / (due.sum(0) + 1)
    factors = (got + HOLIDAY_PRIOR * pooled) / (due + HOLIDAY_PRIOR)
    factors[:, 0] = 1
    return np.asarray(factors[:, kinds])


def _spread(errors: Floats, seen: Floats) -> Floats:
    """Each series' standard deviation, from absolute errors so that one odd day does not widen it much."""
    weights = _decay(seen.shape[1], SPREAD_MEMORY)
    total, days = np.abs(errors) @ weights * np.sqrt(np.pi / 2), seen @ weights
    # Few days fit too well, so they lean on the 0.5 of pure counting noise if that is more.
    general = np.maximum(_ratio(total, days), 0.5)
    return np.asarray((total + SPREAD_PRIOR * general) / (days + SPREAD_PRIOR))[:, None]


def _mean_above(bound: Floats, centre: Floats, spread: Floats) -> Floats:
    """The mean of a normal variable known to be at least `bound`."""
    from scipy.special import erfcx

    hazard = np.sqrt(2 / np.pi) / erfcx((bound - centre) / spread / np.sqrt(2))
    return np.asarray(centre + spread * hazard)


def _level_now(roots: Floats, exposure: Floats, spread: Floats) -> Floats:
    """A small departure of the last few days is noise, and a large one is a new level."""
    settled, recent = (
        _ratio(roots @ weights, exposure @ weights)[:, None]
        for weights in (_decay(roots.shape[1], memory) for memory in (LEVEL_MEMORY, RECENT_MEMORY))
    )
    return settled + (recent - settled) * np.minimum(np.abs(recent - settled) / (SURE_SHIFT * spread), 1)


def _with_weekday_habits(centre: Floats, errors: Floats, seen: Floats) -> Floats:
    """Adjust each weekday for how it has gone lately, and for how seldom it is open."""
    lately, always = (_by_weekday(seen.shape[1], memory) for memory in (HABIT_MEMORY, WEEKDAY_MEMORY))
    habit = errors @ lately / (seen @ lately + 1)
    # A weekday that has come round once less since the first record is no rarer for that.
    chances = np.maximum.accumulate(seen, axis=1) @ always
    opened = _ratio(seen @ always, chances)
    typical = np.median(opened, axis=1, keepdims=True)
    rarity = np.maximum(typical - opened, 0) * chances / (typical * chances + 2)
    weekdays = np.arange(centre.shape[1]) % 7
    return np.asarray((centre + HABIT_SHARE * habit[:, weekdays]) * (1 - RARELY_OPEN * rarity[:, weekdays]))


def _shared_surprise(roots: Floats, fitted: Floats) -> Floats:
    """For each day, the factor by which the series together beat their fit."""
    open_ = fitted > TINY
    surprises = np.where(open_, np.clip(roots / np.maximum(fitted, TINY) - 1, -0.5, 0.5), 0)
    return np.asarray(1 + surprises.sum(0) / (open_.sum(0) + LAST_YEAR_PRIOR))


def _seasonal_drift(roots: Floats, exposure: Floats, days: int) -> Floats:
    """Series by days ahead: a factor from how that fortnight compared, last year, with the month before."""
    past = roots.shape[1]
    fortnights = np.arange(days) // 14
    # Column 0 picks the month before today's date last year, and the others each fortnight after it.
    period = np.maximum((np.arange(past) - (past - YEAR)) // 14 + 1, 0)
    periods = np.equal.outer(period, np.arange(fortnights[-1] + 2)).astype(np.float64)
    open_days = exposure @ periods
    levels = _ratio(roots @ periods, open_days)
    known = (open_days[:, 1:] > 3) & (open_days[:, :1] > 6) & (levels[:, :1] > TINY)
    own = np.where(known, np.clip(levels[:, 1:] / np.maximum(levels[:, :1], TINY) - 1, -0.5, 0.5), 0)
    shared = own.sum(0) / (known.sum(0) + SCATTER_PRIOR)
    return np.asarray(1 + SHARED_DRIFT * shared + OWN_DRIFT * own)[:, fortnights]
