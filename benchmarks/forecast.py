"""Demand forecasts beside statsforecast's AutoETS: error, interval coverage and CPU time.

    python -m benchmarks.forecast demand.csv [--country JP]

The CSV has the columns series, date and value. Each series is cut short three times, and the 14 days after
each cut are forecast. Errors are divided by each series' mean, so that large restaurants count no more.
"""

import argparse
import time
from datetime import timedelta
from pathlib import Path
from statistics import fmean

import numpy as np
from statsforecast.models import AutoETS

from platewise.app.dining.estimates import histories_from_counts
from platewise.dining.forecast.backtest import weekday_means
from platewise.dining.forecast.predict import forecast
from platewise.dining.forecast.public_holidays import GUESS
from platewise.formats.dining.counts import read_daily_counts

DAYS = 14
DAYS_BACK = (14, 70, 126)


def ours(histories, country):
    return [
        [(day.value, day.low, day.high) for day in each.days] for each in forecast(histories, DAYS, country)
    ]


def auto_ets(histories, _country):
    found = []
    for history in histories:
        # AutoETS needs every day, and a closed day as zero would be unfair to it: give it the weekday's mean.
        usual, first = weekday_means(history), min(history.values)
        days = [first + timedelta(offset) for offset in range((history.last_day - first).days + 1)]
        filled = np.array([history.values.get(day, usual[day.weekday()]) for day in days])
        result = AutoETS(season_length=7).forecast(filled, DAYS, level=[80])
        found.append(list(zip(result["mean"], result["lo-80"], result["hi-80"], strict=True)))
    return found


def measure(method, histories, country):
    error = baseline_error = seconds = 0.0
    covered = []
    for back in DAYS_BACK:
        cuts = [(history, history.until(history.last_day - timedelta(back))) for history in histories]
        cuts = [(history, past) for history, past in cuts if len(past.values) >= 2 * DAYS]
        start = time.process_time()
        forecasts = method([past for _, past in cuts], country)
        seconds += time.process_time() - start
        for (history, past), days in zip(cuts, forecasts, strict=True):
            usual, scale = weekday_means(past), fmean(past.values.values())
            for ahead, (value, low, high) in enumerate(days, 1):
                day = past.last_day + timedelta(ahead)
                if (actual := history.values.get(day)) is not None:
                    error += abs(value - actual) / scale
                    baseline_error += abs(usual[day.weekday()] - actual) / scale
                    covered.append(low <= actual <= high)
    return error / baseline_error, fmean(covered), seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demand", type=Path)
    parser.add_argument(
        "--country", default=GUESS, help='a code, or "" for no holidays; by default it is guessed'
    )
    arguments = parser.parse_args()
    histories = histories_from_counts(read_daily_counts(arguments.demand))
    methods = {"platewise": ours, "AutoETS": auto_ets}
    for method in methods.values():
        method(histories[:1], arguments.country)  # Leave imports and compilation out of the timings.

    print(
        f"{'series':>6}  {'method':10} {'error/baseline':>14} {'coverage':>9} {'CPU s':>8} {'time ratio':>11}"
    )
    for count in sorted({1, min(10, len(histories)), len(histories)}):
        results = {
            name: measure(method, histories[:count], arguments.country) for name, method in methods.items()
        }
        for name, (ratio, coverage, seconds) in results.items():
            slower = seconds / results["platewise"][2]
            print(f"{count:6}  {name:10} {ratio:14.3f} {coverage:9.2f} {seconds:8.3f} {slower:11.1f}")


if __name__ == "__main__":
    main()
