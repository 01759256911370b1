"""Which days are public holidays, or the eves of them, and whose holidays a set of series keeps."""

import warnings
from datetime import date, timedelta
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from platewise.errors import PlatewiseError

#: In place of a country: use the one that the series point to, if any.
GUESS = "guess"
ORDINARY, HOLIDAY, EVE = range(3)
FRIDAY, SATURDAY = 4, 5
#: Fewer series than this seldom tell one country's calendar from chance.
MIN_SERIES_TO_GUESS = 30
#: A chi-squared with two degrees of freedom. By chance, the best of 250 countries reaches about 15.
SURE_OF_COUNTRY = 40


def day_kinds(first: date, count: int, country: str | None) -> NDArray[np.intp]:
    """The kind of each day from `first`. `country` is an ISO 3166 code such as "DK" or "DE-BW".

    Only days that a holiday changes count: a Saturday is free anyway, and so is a Friday night.
    """
    kinds = np.full(count, ORDINARY, dtype=np.intp)
    if not country:
        return kinds
    import holidays

    code, _, region = country.strip().upper().partition("-")
    try:
        calendar = holidays.country_holidays(code, subdiv=region or None)
    except NotImplementedError:
        raise PlatewiseError(
            f"No public holidays are known for {country!r}. Give a country code such as DK, GB or DE-BW."
        ) from None
    for offset in range(count):
        day = first + timedelta(offset)
        if day.weekday() < SATURDAY and day in calendar:
            kinds[offset] = HOLIDAY
        elif day.weekday() not in (FRIDAY, SATURDAY) and day + timedelta(1) in calendar:
            kinds[offset] = EVE
    return kinds


def has_holidays(country: str | None) -> bool:
    try:
        day_kinds(date.min, 0, country)
    except PlatewiseError:
        return False
    return bool(country)


def guess_country(demand: NDArray[np.float64], first: date) -> str | None:
    """The country whose holidays and eves are plainly the days on which the series are odd together.

    `demand` is series by days, in whole weeks from `first`, with NaN for no value.
    """
    seen = np.isfinite(demand)
    if seen.any(axis=1).sum() < MIN_SERIES_TO_GUESS:
        return None
    roots, weeks = (each.reshape(len(demand), -1, 7) for each in (np.sqrt(np.nan_to_num(demand)), seen))
    usual = roots.sum(1, keepdims=True) / np.maximum(weeks.sum(1, keepdims=True), 1)
    excess = np.where(weeks & (usual > 0), roots / np.maximum(usual, 1e-9) - 1, 0).reshape(demand.shape)
    known = seen.any(axis=0)
    oddness = excess.sum(0) / np.sqrt(np.maximum(seen.sum(0), 1))
    if (scatter := oddness[known].std()) < 1e-9:
        return None

    days = demand.shape[1]
    years = [_all_holidays(year) for year in range(first.year, (first + timedelta(days)).year + 1)]
    start = first.timetuple().tm_yday - 1
    free = np.hstack([table for _, table in years])[:, start : start + days + 1]
    weekday = (first.weekday() + np.arange(days)) % 7
    holiday = free[:, :-1] & (weekday < SATURDAY)
    eve = free[:, 1:] & ~holiday & (weekday != FRIDAY) & (weekday != SATURDAY)
    fit = sum(
        (kind @ oddness / scatter) ** 2 / np.maximum((kind & known).sum(1), 1) for kind in (holiday, eve)
    )
    return years[0][0][int(np.argmax(fit))] if np.max(fit) >= SURE_OF_COUNTRY else None


@lru_cache(maxsize=16)
def _all_holidays(year: int) -> tuple[list[str], NDArray[np.bool_]]:
    """The countries, and for each of them and each day of the year whether it is a holiday."""
    import holidays

    countries = list(holidays.list_supported_countries(include_aliases=False))
    table = np.zeros((len(countries), date(year, 12, 31).timetuple().tm_yday), np.bool_)
    # Some countries warn of years for which their lunar holidays are not listed.
    with warnings.catch_warnings(action="ignore"):
        for row, country in enumerate(countries):
            days = holidays.country_holidays(country, years=year)
            table[row, [day.timetuple().tm_yday - 1 for day in days if day.year == year]] = True
    return countries, table
