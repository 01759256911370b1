"""What the dining routes and pages take, where both take the same."""

import datetime as dt
from typing import Annotated, Any

from fastapi import Form, UploadFile
from pydantic import BaseModel, Field, model_validator

from platewise.app.dining.demand import Wanted
from platewise.app.dining.search import locate
from platewise.app.kitchen import Kitchen
from platewise.dining.forecast.predict import Costs
from platewise.dining.search.query import Search
from platewise.formats.dining.columns import named_headers
from platewise.formats.limits import MB
from platewise.formats.sources import Source

#: Ten years of a busy till take about 30 MB.
UPLOAD_BYTES = 64 * MB

Columns = Annotated[str, Form(description="Headers that are not recognised, such as `date=Dato, dish=Vare`.")]
DishColumns = Annotated[str, Form(description="Where each dish has a column, the ones to read: `Soup, Pie`.")]


class Filled(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, values: Any) -> Any:
        """A form sends "" for a field that was left empty."""
        return {name: value for name, value in values.items() if value != ""}


class SearchInput(Filled):
    q: str = Field("", description="A cuisine, a dish, an occasion or a name.")
    near: str = Field("", description="`55.68,12.57`, or a town that has restaurants here.")
    within: float | None = Field(None, description="Kilometres.")
    open_now: bool = False
    max_price: int | None = Field(None, description="From 1, for cheap, to 4.")
    diet: list[str] = []
    healthy: bool = False
    offset: int = 0
    limit: int = 20

    def search(self, kitchen: Kitchen) -> Search:
        filters = self.within, self.open_now, self.max_price, tuple(self.diet), self.healthy
        return Search(self.q, locate(kitchen, self.near), *filters, self.offset, self.limit)


class ForecastInput(Filled):
    days: int = 7
    start: dt.date | None = None
    waste_cost: float = Field(default=1, description="The cost of a portion thrown away.")
    shortage_cost: float = Field(default=2, description="The cost of a portion asked for and missing.")
    country: str | None = Field(
        default=None, description="Whose public holidays count, such as `DK` or `DE-BW`."
    )

    def wanted(self, *, backtest: bool = False) -> Wanted:
        return Wanted(
            self.days, self.start, Costs(self.waste_cost, self.shortage_cost), self.country, backtest
        )


class PrepInput(ForecastInput):
    file: UploadFile
    columns: Columns = ""
    dishes: DishColumns = ""


def source_of(file: UploadFile) -> Source:
    return Source.of_bytes(file.file.read(), (file.filename or "upload")[:200])


def headers_in(text: str) -> dict[str, str]:
    return named_headers(listed(text))


def listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
