"""Reading the fields that the welcome and the household's settings share."""

import math
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData

from platewise.errors import PlatewiseError
from platewise.foods.vocabulary import ALLERGENS, DIETS
from platewise.planning.household import WEEKDAYS
from platewise.recipes.kinds import EQUIPMENT
from platewise.web.api.dining_inputs import listed
from platewise.web.rendering import templates


class Fields:
    """The fields of a form whose names start with `prefix`."""

    def __init__(self, form: FormData, prefix: str = "") -> None:
        self.form, self._prefix = form, prefix

    def text(self, name: str) -> str:
        return str(self.form.get(self._prefix + name, "")).strip()

    def words(self, name: str) -> tuple[str, ...]:
        """Ticked boxes and typed lists together."""
        values = self.form.getlist(self._prefix + name)
        return tuple(dict.fromkeys(word for value in values for word in listed(str(value))))

    def number(self, name: str) -> float | None:
        text = self.text(name)
        try:
            number = float(text) if text else None
        except ValueError:
            number = math.nan
        if number is not None and not abs(number) < 1e15:
            raise PlatewiseError(f"{text[:40]!r} is not a number. Write one such as 30.")
        return number

    def whole(self, name: str) -> int | None:
        number = self.number(name)
        return None if number is None else round(number)


async def _fields(request: Request) -> Fields:
    return Fields(await request.form())


Posted = Annotated[Fields, Depends(_fields)]

templates.globals["household_words"] = {
    "allergens": ALLERGENS,
    "diets": DIETS,
    "weekdays": WEEKDAYS,
    "equipment": EQUIPMENT,
}
