import gzip
from datetime import UTC, date, datetime

import pytest

from platewise.errors import InputError
from platewise.formats.ratings import read_pairs, read_ratings, read_users
from platewise.formats.sources import Source
from platewise.formats.tables import read_table, safe_cell
from tests.formats.samples import as_bytes, only, read, workbook

COLUMNS = {"shop": ("store",), "day": ("date",), "sold": ()}
CLEAN = "shop,day,sold\nCafé,2027-03-02,1.5\nDeli,2027-03-25,1200\n"


def source(content):
    return Source.of_bytes(as_bytes(content), "t.csv")


def rows(content):
    table = read_table(source(content), COLUMNS, required=["day", "sold"])
    return [(row.text("shop"), row.date("day"), row.number("sold")) for row in table]


SAVED = {
    "clean": CLEAN,
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "stray null": CLEAN.replace("Deli", "De\0li"),
    "gzip": gzip.compress(CLEAN.encode()),
    "german": "sep=;\nStore;Date;Sold\nCafé;02.03.2027;1,5\nDeli;25.03.2027;1.200\n",
    "titled": (
        'Sales, March\n\n, SHOP , Day,Sold,\n,Café,2 Mar 2027,1.5,\n,,,,\n,Deli,"March 25th, 2027","1,200",\n'
    ),
    "american": "shop|day|sold\nCafé|3/2/27 9:00 PM|1.5\nDeli|3/25/27|1 200\n",
    "joined files": CLEAN.replace("Deli", "shop,day,sold\nDeli"),
    "json lines": (
        '{"shop": "Café", "day": "2027-03-02", "sold": 1.5}\n'
        '{"sold": 1200, "day": "2027/03/25", "shop": "Deli"}'
    ),
    "xlsx": workbook(
        [["Notes"]],
        [["Sales"], [], ["Shop", "Day", "Sold"], ["Café", date(2027, 3, 2), 1.5], ["Deli", 46471, 1200]],
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way):
    assert rows(SAVED[way]) == [("Café", date(2027, 3, 2), 1.5), ("Deli", date(2027, 3, 25), 1200)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_an_accent_far_into_a_file_is_still_decoded(encoding):
    text = "shop,day,sold\n" + "Deli,2027-03-25,1\n" * 5000 + "Crêperie €,2027-03-25,1\n" * 5000

    assert rows(text.encode(encoding))[-1][0] == "Crêperie €"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "day,sold\n01/02/2027,3",
            r"t.csv:2: day is '01/02/2027', which could mean 2027-02-01 or 2027-01-02",
        ),
        ("day;sold\n2027-01-02;1.234", "could mean 1.234 or 1234"),
        ('day,sold\n2027-01-02,"1,234"', "could mean 1234.0 or 1.234"),
        ("day,sold\n2027-02-30,3", "not a date"),
        ("day,sold\n\n2027-01-02,inf", "t.csv:3: sold is 'inf', not a number"),
        ("day,sold\n2027-01-02,1,5", "3 cells but the header has 2"),
        ('day,sold\n2027-01-02,"1\n2027-01-03,2\n', "t.csv:2: a quote opens here"),
        ("day,takings\n2027-01-02,1", "no column named sold"),
        ("day,sold,Sold\n2027-01-02,1,2", "two columns"),
        ("\n\n", "empty"),
    ],
)
def test_a_doubtful_table_gets_a_message_and_no_guess(content, message):
    with pytest.raises(InputError, match=message):
        rows(content)


@pytest.mark.parametrize("text", ["=1+1", "+4", "-2 cups", "@home", " =A1", "'=A1"])
def test_a_cell_that_a_spreadsheet_would_run_is_marked_as_text_and_reads_back(text):
    assert safe_cell(text) == "'" + text
    assert rows(f"shop,day,sold\n{safe_cell(text)},,")[0][0].strip() == text.strip()


def test_ratings_have_optional_times_and_a_bad_row_does_not_stop_them():
    text = "User ID;Item;Stars;Timestamp\n7.0;a;4,5;1700000000\n;b;3;\n8;b;1;2027-01-02T10:00:00+02:00\n9;b;;"

    first, bad, last, unrated = read_ratings(source(text))

    assert first[:4] == ("7", "a", 4.5, datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC))
    assert str(bad).startswith("t.csv:3: user_id is empty")
    assert str(unrated).startswith("t.csv:5: rating is empty")
    assert last[:4] == ("8", "b", 1, datetime(2027, 1, 2, 8, tzinfo=UTC))


@pytest.mark.parametrize(("header", "rating"), [("rating,review", None), ("rating,note", 0)])
def test_zero_is_unrated_only_in_a_file_of_reviews(header, rating):
    (row,) = read_ratings(source(f"user_id,recipe_id,{header}\n1,2,0,fine"))

    assert row.rating == rating


@pytest.mark.parametrize(
    ("text", "message"), [("user_id,recipe_id\n", "no ratings"), ("user_id,recipe_id,mark\n1,2,1", "'mark'")]
)
def test_a_ratings_file_is_refused_if_empty_or_if_low_marks_could_pass_for_likes(text, message):
    with pytest.raises(InputError, match=message):
        list(read_ratings(source(text)))


def test_pairs_and_users_keep_their_order_and_repeats(tmp_path):
    (tmp_path / "users").write_bytes("9\r\n\r\n 007 \r\n9".encode("utf-8-sig"))

    assert read_users(tmp_path / "users") == ["9", "007", "9"]
    assert read_pairs(source("recipe_id,user_id\nb,1\na,2\nb,1")) == [("1", "b"), ("2", "a"), ("1", "b")]


SHEETS = [
    'Recipe,Serves,Ingredients,Method\nHash,2,"2 onions, chopped\n1,5 kg potatoes\nsmoked paprika",Fry.',
    "Dish;Portions;Ingredients;Steps\nHash;2;2 onions, chopped, 1,5 kg potatoes, smoked paprika;Fry.",
    (
        "Name\tServings\tIngredients\tDirections\n"
        "Hash\t2\t2 onions, chopped; 1,5 kg potatoes; smoked paprika\tFry."
    ),
    (
        "Recipe;Serves;Qty;Unit;Ingredient;Method\nHash;2;2;;onions, chopped;Fry.\n"
        ";;1,5;kg;potatoes;\nHash;;;;smoked paprika;"
    ),
    workbook(
        [
            ["Title", "Serves", "Ingredient 1", "Ingredient 2", "Ingredient 3", "Step 1"],
            ["Hash", 2, "2 onions, chopped", "1,5 kg potatoes", "smoked paprika", "Fry."],
        ]
    ),
    {
        "title": "Hash",
        "serves": 2,
        "ingredients": [
            "2 onions, chopped",
            {"amount": "1,5", "unit": "kg", "name": "potatoes"},
            "smoked paprika",
        ],
        "method": "Fry.",
    },
]


@pytest.mark.parametrize("number", range(len(SHEETS)))
def test_a_persons_own_sheet_is_read_in_any_common_layout(number):
    recipe = only(SHEETS[number]).recipe

    assert (recipe.title, recipe.servings, recipe.steps) == ("Hash", 2, ("Fry.",))
    assert recipe.ingredients == ("2 onions, chopped", "1,5 kg potatoes", "smoked paprika")


def test_a_sheet_keeps_own_ratings_and_names_the_columns_that_it_does_not_keep():
    (hash_,), errors = read(
        "Title,Ingredients,My rating,Last made,Cost\nPuddings\nHash,1 onion,4/5,25/12/2020,3"
    )

    assert (hash_.rating, hash_.cooked_on, hash_.left_behind) == (
        4,
        (date(2020, 12, 25),),
        ("the column Cost",),
    )
    assert errors == ["upload:2: the row 'Puddings' has no ingredients or steps."]


@pytest.mark.parametrize(
    ("amount", "line"),
    [("1\xa0200", "1200 g peas"), ("1.2E+03", "1200 g peas"), ("1 1/2", "1 1/2 g peas"), ("", "peas")],
)
def test_an_amount_in_its_own_column_is_read_as_a_number_and_never_invented(amount, line):
    (soup,), errors = read(f"Recipe;Amount;Unit;Ingredient\nSoup;{amount};g;peas\nTotal;1200;;")

    assert soup.recipe.ingredients == (line,)
    assert errors == ["upload:3: the row 'Total' has no ingredients or steps."]


@pytest.mark.parametrize("rating", ["11/10", "9", "about 4"])
def test_a_rating_that_cannot_be_read_is_listed_as_left_behind(rating):
    soup = only(f"Title,Ingredients,Rating\nSoup,peas,{rating}")

    assert (soup.rating, soup.left_behind) == (None, ("ratings that are not out of 5",))


@pytest.mark.parametrize("rating", ["8/10", "4 out of 5", "4 stars", "★★★★☆", "80 / 100"])
def test_a_rating_that_names_its_scale_becomes_stars(rating):
    assert only(f"Title,Ingredients,Rating\nSoup,peas,{rating}").rating == 4
