import gzip

import orjson
import pytest

from platewise.errors import InputError
from platewise.formats.wording import minutes_of, yield_of
from tests.formats.samples import dish, only, read


def test_odd_items_in_a_graph_are_passed_over():
    graph = [None, 7, {"@type": "Person", "name": "A cook"}, [dish() | {"@type": ["Thing", "schema:Recipe"]}]]

    recipe = only({"@graph": graph}).recipe

    assert (recipe.title, recipe.ingredients) == ("Pea soup", ("300 g peas",))


def test_steps_in_sections_keep_their_order_and_section_names_are_headings():
    def section(name, *texts):
        steps = [{"@type": "HowToStep", "name": "Step", "text": text} for text in texts]
        return {"@type": "HowToSection", "name": name, "itemListElement": steps}

    sections = [section("Stock", "Chop.", "Boil."), section("Soup", "Add.", "Blend.", "Serve.")]

    assert only(dish(recipeInstructions=sections)).recipe.steps == (
        ("# Stock", "Chop.", "Boil.", "# Soup", "Add.", "Blend.", "Serve.")
    )


@pytest.mark.parametrize(
    ("given", "lines"),
    [
        ([{"@type": "PropertyValue", "value": 175, "unitText": "g", "name": "bulgur"}], ("175 g bulgur",)),
        ({"@type": "PropertyValue", "value": "1/2", "unitCode": "G21", "name": "rice"}, ("1/2 cup rice",)),
        ("3 pears", ("3 pears",)),
        ("3 pears<br>1 lemon", ("3 pears", "1 lemon")),
        (["&frac14; tsp mace", "", None, "<b>2</b>&nbsp;figs"], ("¼ tsp mace", "2 figs")),
        (["1 cup milk (<2% fat, >1%)", "M&Ms"], ("1 cup milk (<2% fat, >1%)", "M&Ms")),
    ],
)
def test_ingredients_are_plain_lines_however_they_are_given(given, lines):
    assert only(dish(recipeIngredient=given)).recipe.ingredients == lines


@pytest.mark.parametrize("name", ["Fish &amp; chips", "Fish &amp;amp; chips\n", ["Fish & chips", "A site"]])
def test_a_title_is_one_plain_text(name):
    assert only(dish(name)).recipe.title == "Fish & chips"


@pytest.mark.parametrize(
    ("given", "servings"),
    [
        (4, 4),
        ("4 serving(s)", 4),
        ("8 (2 pancakes per person)", 8),
        ("Makes 3 dozen buns", 36),
        ("Serves four", 4),
        ("4-6", 4),
        ("12 fritters, serves 3", 3),
        (["12", "12 muffins"], 12),
        (["1", "1 loaf"], None),
        ("2 cups", None),
        ("one 9-inch pie", None),
        ({"value": 6}, 6),
        (0, None),
        (-2, None),
        ("a few", None),
    ],
)
def test_servings_are_read_from_a_yield_or_left_unknown(given, servings):
    assert yield_of(given)[0] == servings


@pytest.mark.parametrize(
    ("given", "minutes"),
    [
        ("PT1500S", 25),
        ("PT0H15M", 15),
        ("P0Y0M1DT2H0M0.000S", 1560),
        ("PT1.5H", 90),
        ("1 hr 5 mins", 65),
        ("1h30", 90),
        ("1½ hours", 90),
        ("half an hour", 30),
        ("1 Stunde 10 Minuten", 70),
        ("10-13 Minutes", 13),
        ("50 minutes to 1 hour", 60),
        ("1:15", 75),
        (20, 20),
        ("1,440", 1440),
        ("7.5E+01", 75),
        ("PT0M", None),
        ("overnight", None),
        ("-5", None),
    ],
)
def test_times_become_minutes_or_stay_unknown(given, minutes):
    assert minutes_of(given) == minutes


def test_a_sites_average_is_not_taken_for_the_persons_rating():
    imported = only(dish(aggregateRating={"ratingValue": 4.6}, url="https://www.example.com/soup"))

    assert (imported.rating, imported.recipe.source) == (None, "example.com")
    assert imported.left_behind == ("the site's average rating",)


def test_addresses_that_are_not_web_addresses_are_dropped():
    recipe = only(dish(url="javascript:alert(1)", image={"url": "file:///photo.jpg"})).recipe

    assert (recipe.url, recipe.image_url) == (None, None)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_bad_line_is_named_and_the_rest_is_read(pack):
    lines = [
        b'{"name": "cut',
        orjson.dumps(dish("A")),
        b"",
        b"[1]",
        b'{"@type": "Recipe"}',
        orjson.dumps(dish("B")),
    ]

    recipes, errors = read(pack(b"\r\n".join(lines)), "all")

    assert [imported.recipe.title for imported in recipes] == ["A", "B"]
    assert [error.split(" ")[0] for error in errors] == ["all:1:", "all:4:", "all:5:"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"[]", "no recipe"),
        (b'{\n "name": "x",\n oops\n}', "upload:3: not valid JSON"),
        (gzip.compress(orjson.dumps(dish()))[:-12], "cut short"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"%PDF-1.7", "not read"),
        (b"Dear diary,\nnothing was cooked today.", "no recipe"),
    ],
)
def test_a_file_with_no_recipe_raises_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize("wrap", ["{}", "```json\n{}\n```"])
def test_json_from_a_data_frame_or_a_chat_is_read(wrap):
    recipe = only(wrap.format('{"name": "Tea", "recipeYield": NaN, "recipeIngredient": ["tea"]}')).recipe

    assert (recipe.title, recipe.servings, recipe.yield_text) == ("Tea", None, None)


@pytest.mark.parametrize(
    ("given", "title"),
    [("MazolaÂ® jalapeÃ±o dip", "Mazola® jalapeño dip"), ("Pâté à l'Âne, 2×½", "Pâté à l'Âne, 2×½")],
)
def test_text_that_was_once_decoded_wrongly_is_mended(given, title):
    assert only(dish(given)).recipe.title == title
