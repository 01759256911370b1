"""Which days are public holidays, or the eves of them."""

from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from platewise.errors import PlatewiseError

ORDINARY, HOLIDAY, EVE = range(3)
FRIDAY, SATURDAY = 4, 5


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
