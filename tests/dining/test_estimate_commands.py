from datetime import date, timedelta

import pytest

DAYS = [date(2026, 3, 1) + timedelta(offset) for offset in range(42)]
COUNTS = ["series,date,value", *(f"soup,{day},{20 + day.weekday()}" for day in DAYS)]


@pytest.fixture
def run(cli, tmp_path):
    def on_lines(command, lines, *options):
        (tmp_path / "table.csv").write_text("\n".join(lines), encoding="utf-8")
        return cli("dining", command, tmp_path / "table.csv", *options)

    return on_lines


def test_each_series_goes_on_from_its_own_last_date(run):
    lines = [*COUNTS, *(f"bread,{day},5" for day in DAYS[:20]), "new,2026-03-05,2"]

    ran = run("forecast", lines, "--days", 1, "--json")

    soup, bread, new = ran.rows
    assert [row["date"] for row in ran.rows] == ["2026-04-12", "2026-03-21", "2026-03-06"]
    assert soup["low"] < soup["value"] == pytest.approx(26, abs=1)
    assert bread["value"] == pytest.approx(5, abs=1)
    assert (new["value"], new["low"], new["high"]) == (None, None, None)
    assert "new: Too little data" in ran.err


def test_other_headers_dates_order_and_repeated_rows_give_the_same_forecast(run):
    rows = [f"{day:%d.%m.%Y};{20 + day.weekday()},0;soup" for day in reversed(DAYS)]

    found = run(
        "forecast",
        ["Sales in spring", "Dato;Qty;Item", *rows, *rows[:9], ";966;Total"],
        "--column",
        "date=Dato",
        "--json",
    )

    assert found.rows == run("forecast", COUNTS, "--json").rows


def test_names_that_look_the_same_are_one_series(run):
    names = ["Crème soup", "Cre\u0300me soup", "Crème\u00a0soup"]
    lines = [COUNTS[0], *(f"{names[day.day % 3]},{day},5" for day in DAYS)]

    assert [row["series"] for row in run("forecast", lines, "--days", 1, "--json").rows] == ["Crème soup"]


def test_a_closed_day_is_no_zero_and_a_sold_out_day_is_a_bound(run):
    def first(rows):
        return run("forecast", ["date,guests,closed,sold out", *rows], "--json").rows[0]["value"]

    assert first(f"{day},0,yes," if day.day % 3 else f"{day},30,no," for day in DAYS) == pytest.approx(
        30, abs=2
    )
    assert first(f"{day},30,,yes" for day in DAYS) > first(f"{day},30,,no" for day in DAYS) + 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("soup,2026-03-01,99", "already has a different row"),
        ("soup,2026-05-01,-3", "no count"),
        ("soup,2026-05-01,lots", "not a number"),
        ("soup,,3", "date is empty"),
        ("soup,9999-12-31,3", "date is"),
        (",2026-05-01,3", "series is empty"),
    ],
)
def test_a_bad_row_is_named_by_its_line(run, line, message):
    ran = run("forecast", [*COUNTS, line], "--json")

    assert (ran.status, ran.out) == (1, "")
    assert "table.csv:44: " in ran.err
    assert message in ran.err


@pytest.mark.parametrize(
    ("options", "status"),
    [(("--days", 0), 2), (("--days", 999), 1), (("--column", "date"), 2), (("--column", "date=Nope"), 1)],
)
def test_impossible_options_are_refused(run, options, status):
    assert run("forecast", COUNTS, *options).status == status


def test_the_backtest_compares_with_the_baseline(run):
    (row,) = run("backtest", COUNTS, "--json").rows

    assert (row["days"], row["baseline_error"], row["error_ratio"]) == (28, 0, None)
    assert row["error"] < 1


def test_reviews_come_back_in_order_with_their_text(run):
    rows = run("sentiment", ["Stars,Review", '5,"Superb, truly"', "1,Rude staff", "3,"], "--json").rows

    assert [row["text"] for row in rows] == ["Superb, truly", "Rude staff", ""]
    assert rows[0]["score"] > 0 > rows[1]["aspects"]["service"]
    assert rows[2]["score"] is None


def test_an_unknown_dish_is_null_and_a_restaurants_name_is_no_dish(run):
    cake, unknown = run(
        "dishes", ["name,menus.name", "Pizza Pia,Cheesecake", "Pizza Pia,Zorblax"], "--json"
    ).rows

    assert cake["fsa"] >= 9
    assert "milk" in cake["likely_allergens"]
    assert unknown["fsa"] is None
    assert unknown["per_100g"] == dict.fromkeys(["fat_g", "saturates_g", "sugars_g", "sodium_mg"])


@pytest.mark.parametrize(
    ("command", "lines", "shown"),
    [
        ("forecast", COUNTS, "Sun 2026-04-12"),
        ("backtest", COUNTS, "soup"),
        ("sentiment", ["text", "[red]Great"], "[red]Great"),
        ("dishes", ["name", "Pizza", "Zorblax"], "may hold allergens that are not listed"),
    ],
)
def test_people_get_tables(run, command, lines, shown):
    assert shown in run(command, lines).out
