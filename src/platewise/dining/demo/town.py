"""Exampleton's restaurants, reviews, sales and searches, drawn afresh for the weeks up to now."""

import tomllib
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from random import Random
from typing import Any
from zoneinfo import ZoneInfo

from platewise.dining.audience import AGES, PARTIES, Seen, period_of, square_of
from platewise.dining.geography import Point
from platewise.dining.places import Dish, Place, Review
from platewise.dining.sales import DAILY, GUESTS, Sale

NAME = "Exampleton"
#: In the open ocean, where it is no real restaurant's neighbour.
CENTRE = Point(45.0, -30.0)
_KM_PER_DEGREE = (111.2, 78.6)
#: Guests from Monday, when the first restaurant is closed.
_GUESTS = (0, 52, 58, 66, 98, 118, 84)
_SEARCH_HOURS = (8, 9, 11, 12, 12, 12, 13, 15, 17, 17, 18, 18, 18, 19, 19, 20, 22)


class Town:
    def __init__(self, now: datetime, timezone: str) -> None:
        self._now, self._timezone = now, timezone
        self._data = tomllib.loads(Path(__file__).with_name("town.toml").read_text(encoding="utf-8"))
        self._random = Random(1)

    def restaurants(self) -> Iterator[tuple[Place, list[Dish], list[Review]]]:
        for entry in self._data["restaurants"]:
            place = Place(
                entry["name"],
                "",
                *_at(*entry["at"]),
                address=entry["address"],
                city=NAME,
                timezone=self._timezone,
                cuisines=tuple(entry["cuisines"]),
                diets=tuple(entry.get("diets", ())),
                features=tuple(entry.get("features", ())),
                hours=entry.get("hours", ""),
                price=entry.get("price"),
            )
            lines = ([part.strip() for part in line.split("|")] for line in entry["menu"])
            menu = [Dish(name, description, float(price)) for name, description, price in lines]
            yield place, menu, [*self._reviews(entry, menu), *self._posts(menu)]

    def sales(self, menu: list[Dish], today: date) -> Iterator[Sale]:
        """Half a year in which the second dish sometimes sells out, and the last but one is new."""
        for back in range(182, 0, -1):
            day = today - timedelta(back)
            if not (usual := _GUESTS[day.weekday()]):
                continue
            guests = round(usual * (1.1 - back / 900) * self._random.gauss(1, 0.1))
            yield Sale(day, GUESTS, DAILY, "", guests)
            for rank, dish in enumerate(menu):
                mean = guests * 0.3 * 0.8**rank
                sold = max(round(self._random.gauss(mean, mean**0.5)), 0)
                if rank == 1 and sold > 34:
                    yield Sale(day, dish.name, DAILY, "", 34, sold_out=True)
                elif dish is not menu[-2] or back < 70:
                    yield Sale(day, dish.name, DAILY, "", sold)

    def searches(self) -> Iterator[Seen]:
        draw, zone = self._random, ZoneInfo(self._timezone)
        for person in range(450):
            square = square_of(_at(draw.gauss(0, 1), draw.gauss(0, 0.9)))
            tells = draw.random() < 0.5
            age, party = draw.choices(AGES, (4, 6, 5, 3, 1))[0], draw.choices(PARTIES, (2, 5, 3, 4, 1))[0]
            for _ in range(4):
                day = self._now.date() - timedelta(draw.randrange(1, 56))
                day += timedelta(3 * (day.weekday() in (1, 2) and draw.random() < 0.4))
                local = datetime.combine(day, time(draw.choice(_SEARCH_HOURS)), zone)
                if (at := local.astimezone(UTC).replace(tzinfo=None)) < self._now:
                    wish, who = self._wish(at), f"made up {person} {period_of(at)}"
                    yield Seen(at, who, *square, True, wish, age if tells else None, party if tells else None)

    def _wish(self, at: datetime) -> str:
        wishes = self._data["wishes"]
        lately = self._now - at < timedelta(28)
        return str(self._random.choices(list(wishes), [weights[lately] for weights in wishes.values()])[0])

    def _reviews(self, entry: dict[str, Any], menu: list[Dish]) -> Iterator[Review]:
        draw = self._random
        for _ in range(draw.randrange(30, 60) if menu else 2):
            back = draw.uniform(0, 182)
            # Ramen has caught on in the last quarter, and takes over what its restaurant's guests write.
            names = [dish.name.partition(" (")[0].lower() for dish in menu] or ["kebab"]
            weights = [(20 if back < 91 else 0.01) if "ramen" in name else 1 for name in names]
            aspects = [0, *draw.sample([1, 2, 3], draw.randint(1, 2))]
            moods = ("good" if draw.random() < entry["liked"] else "bad" for _ in aspects)
            remarks = (draw.choice(self._data["remarks"][m][a]) for m, a in zip(moods, aspects, strict=True))
            text = " ".join(remarks).format(draw.choices(names, weights)[0])
            yield Review(text, at=self._now - timedelta(back * (0.6 if "ramen" in text else 1)))

    def _posts(self, menu: list[Dish]) -> Iterator[Review]:
        for _ in range(200):
            at = self._now - timedelta(self._random.uniform(0, 56))
            wish = self._wish(at)
            if any(wish in dish.name.lower() for dish in menu):
                yield Review(f"Out for {wish} today.", "post", at=at)


def _at(east_km: float, north_km: float) -> Point:
    north, east = north_km / _KM_PER_DEGREE[0], east_km / _KM_PER_DEGREE[1]
    return Point(round(CENTRE.latitude + north, 5), round(CENTRE.longitude + east, 5))
