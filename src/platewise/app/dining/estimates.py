"""Estimates straight from a file, with nothing stored. Each imports only its own model, to start fast."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platewise.dining.forecast.history import History
from platewise.dining.forecast.public_holidays import GUESS
from platewise.formats.dining.columns import Headers
from platewise.formats.dining.counts import DailyCount, read_daily_counts
from platewise.formats.dining.texts import read_dish_texts, read_review_texts
from platewise.formats.sources import Source

if TYPE_CHECKING:
    from platewise.dining.dishes.estimate import DishEstimate
    from platewise.dining.forecast.predict import Costs, Forecast

Record = dict[str, Any]


def sentiment_of_file(
    file: Path | Source,
    headers: Headers | None = None,
    *,
    large: bool = False,
    model_folder: Path | None = None,
) -> list[Record]:
    from platewise.dining.sentiment.reviews import review_sentiments

    texts = read_review_texts(file, headers)
    judge = None
    if large or model_folder:
        from platewise.dining.sentiment.transformer import Transformer

        judge = Transformer(model_folder).log_odds
    found = zip(texts, review_sentiments(texts, judge), strict=True)
    return [{"text": text, "score": each.score, "aspects": each.aspects} for text, each in found]


def dishes_of_file(file: Path | Source, headers: Headers | None = None) -> list[Record]:
    from platewise.dining.dishes.estimate import estimate_dish

    dishes = read_dish_texts(file, headers)
    return [{"name": name, **dish_record(estimate_dish(name, description))} for name, description in dishes]


def dish_record(dish: "DishEstimate") -> Record:
    from platewise.dining.dishes.terms import DISH_NUTRIENTS

    return {
        "fsa": dish.fsa,
        "per_100g": dish.per_100g or dict.fromkeys(DISH_NUTRIENTS),
        "lights": dish.lights and dish.lights._asdict(),
        "likely_allergens": dish.likely_allergens,
        "unlikely_diets": dish.unlikely_diets,
        "claimed_diets": dish.claimed_diets,
        "estimated": True,
    }


def forecast_of_file(
    file: Path | Source,
    headers: Headers | None = None,
    *,
    days: int = 14,
    country: str | None = None,
    costs: "Costs | None" = None,
) -> list[Record]:
    from platewise.dining.forecast.predict import forecast

    found = forecast(histories_from_counts(read_daily_counts(file, headers)), days, country or GUESS, costs)
    return [record for each in found for record in forecast_records(each, days)]


def forecast_records(forecast: "Forecast", days: int) -> Iterator[Record]:
    """One record a day. With too little data the figures are `None`, and `note` says why."""
    fields = ("value", "low", "high", "prepare", "holiday", "usually_closed")
    for ahead in range(days):
        figures = {field: getattr(forecast.days[ahead], field) if forecast.days else None for field in fields}
        day = date.fromordinal(forecast.start.toordinal() + ahead)
        yield {
            "series": forecast.series,
            "date": day,
            **figures,
            "country": forecast.country,
            "note": forecast.note,
        }


def backtest_of_file(
    file: Path | Source, headers: Headers | None = None, *, days: int = 14, country: str | None = None
) -> list[Record]:
    from platewise.dining.forecast.backtest import backtest

    histories = histories_from_counts(read_daily_counts(file, headers))
    fields = ("days", "error", "baseline_error", "error_ratio", "coverage")
    return [
        {"series": history.name, **{field: getattr(result, field) if result else None for field in fields}}
        for history, result in zip(histories, backtest(histories, days, country or GUESS), strict=True)
    ]


def histories_from_counts(counts: Iterable[DailyCount]) -> list[History]:
    """In order of first appearance. A closed day has no value, but the records still cover it."""
    by_series = defaultdict(list)
    for count in counts:
        by_series[count.series].append(count)
    return [
        History(
            series,
            {row.date: row.value for row in rows if row.value is not None},
            max(row.date for row in rows),
            frozenset(row.date for row in rows if row.sold_out),
        )
        for series, rows in by_series.items()
    ]
