import math
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.ingredients.parser import name_key, parse_line


@pytest.mark.parametrize(
    ("text", "quantity", "unit", "name"),
    [
        ("3 1/4 cups rolled oats", 3.25, "cup", "rolled oats"),
        ("1-1/2 cups milk", 1.5, "cup", "milk"),
        ("11/2 cups milk", 1.5, "cup", "milk"),
        ("4 and 1/2 tbsp cocoa", 4.5, "tablespoon", "cocoa"),
        ("2⅓ cups stock", 7 / 3, "cup", "stock"),
        ("1 ⅛ tsp cumin", 1.125, "teaspoon", "cumin"),
        ("3⁄8 cup tahini", 0.375, "cup", "tahini"),
        ("2,5 dl cream", 2.5, "deciliter", "cream"),
        ("1,250 kg lamb", 1.25, "kilogram", "lamb"),
        ("1,250 g lamb", 1250, "gram", "lamb"),
        ("1.500 ml stock", 1500, "milliliter", "stock"),
        ("2 000 g plums", 2000, "gram", "plums"),
        (".5 oz yeast", 0.5, "ounce", "yeast"),
        ("0.33333334326744 cup sugar", 1 / 3, "cup", "sugar"),
        ("6–8 radishes", 7, None, "radishes"),
        ("½-1 tsp chilli flakes", 0.75, "teaspoon", "chilli flakes"),
        ("1 to 1 1/2 pounds beef", 1.25, "pound", "beef"),
        ("300g-400g rhubarb", 350, "gram", "rhubarb"),
        ("5 or 6 sprigs thyme", 5.5, "sprig", "thyme"),
        ("3 T. tahini", 3, "tablespoon", "tahini"),
        ("3 t. tahini", 3, "teaspoon", "tahini"),
        ("6 FL. OZ. cider", 6, "fluid ounce", "cider"),
        ("75ml sherry", 75, "milliliter", "sherry"),
        ("2 heaped tbsp of cornflour", 2, "tablespoon", "cornflour"),
        ("100g/3½oz feta, crumbled", 100, "gram", "feta"),
        ("1 cup (2 sticks) butter", 1, "cup", "butter"),
        ("1 can (400 ml) coconut milk", 1, "can", "coconut milk"),
        ("3 x 200g tins tuna", 600, "gram", "tuna"),
        ("two 15-oz. cans pinto beans", 2, "can", "pinto beans"),
        ("1 (.25 ounce) package yeast", 1, "package", "yeast"),
        ("8 6-inch tortillas", 8, None, "tortillas"),
        ("9-inch pie crust", 1, None, "pie crust"),
        ("3cm piece of ginger, grated", 3, "centimeter", "ginger"),
        ("half a dozen oysters", 6, None, "oysters"),
        ("Half an onion", 0.5, None, "onion"),
        ("one and a half cups sugar", 1.5, "cup", "sugar"),
        ("three-quarters of a cup rice", 0.75, "cup", "rice"),
        ("twenty-four crackers", 24, None, "crackers"),
        ("Large handful spinach", 1, "handful", "spinach"),
        ("anchovy paste", None, None, "anchovy paste"),
        ("tenderloin of pork", None, None, "tenderloin of pork"),
        ("half-and-half, 1 cup", 1, "cup", "half-and-half"),
        ("2% milk", None, None, "2% milk"),
        ("five-spice powder", None, None, "five-spice powder"),
        ("1 can 7-Up", 1, "can", "7-Up"),
        ("80 g 70% dark chocolate", 80, "gram", "70% dark chocolate"),
        ("Polenta: 150 g", 150, "gram", "Polenta"),
        ("Onions, 2 large", 2, None, "Onions"),
        ("Quinoa (70g) x3", 210, "gram", "Quinoa"),
        ("Leek x2", 2, None, "Leek"),
        ("Zest and juice of 2 limes", 2, None, "lime juice"),
        ("6 cloves", 6, None, "cloves"),
        ("2 strip steaks", 2, None, "strip steaks"),
        ("2 T-bone steaks", 2, None, "T-bone steaks"),
        ("▢ about 2 cups finely chopped kale (stems off (save them))", 2, "cup", "kale"),
        ("Optional: 1 tbsp capers", 1, "tablespoon", "capers"),
        ("2 boneless, skinless duck breasts - scored", 2, None, "boneless duck breasts"),
        ("sea salt to taste", None, None, "sea salt"),
    ],
)
def test_amounts_are_read_as_written_and_never_invented(text, quantity, unit, name):
    line = parse_line(text)

    assert (line.quantity, line.unit, line.name) == (pytest.approx(quantity), unit, name)


@pytest.mark.parametrize(
    "text",
    ["For the slaw:", "For the slaw", "# Pastry", "**Crumble**", "-- Dip --", "GLAZE", "To serve", "Filling"],
)
def test_a_heading_has_no_name_or_amount(text):
    line = parse_line(text)

    assert (line.heading, line.name, line.quantity) == (True, None, None)


@pytest.mark.parametrize(
    "text", ["BUTTER", "Frosting", "To serve: naan", "For garnish chopped peanuts", "2 eggs:"]
)
def test_a_food_is_not_lost_as_a_heading(text):
    assert not parse_line(text).heading


@pytest.mark.parametrize(
    ("text", "scalable"),
    [
        ("2 to 3 tbsp oil", ["2 to 3 tbsp"]),
        ("1 cup (4 oz/115 g) flour", ["1 cup", "4 oz", "115 g"]),
        ("1 cup plus 2 tbsp flour", ["1 cup", "2 tbsp"]),
        ("2 (14 ounce) cans tomatoes", ["2"]),
        ("2 x 400g tins tomatoes", ["2"]),
        ("2 tins of tomatoes (400g each)", ["2 tins"]),
        ("1 lb beef, cut into 1-inch cubes", ["1 lb"]),
        ("1 egg, beaten with 1 tbsp water", ["1", "1 tbsp"]),
        ("1 cup water (110 degrees F)", ["1 cup"]),
        ("Polenta, 150 g", ["150 g"]),
        ("parsley, to garnish", []),
    ],
)
def test_amounts_scale_but_pack_sizes_and_cuts_do_not(text, scalable):
    assert [text[amount.start : amount.end] for amount in parse_line(text).amounts] == scalable


def test_names_are_keyed_without_case_accents_or_plurals():
    assert name_key("Crème  Fraîches") == name_key("creme fraiche")
    assert name_key("peas") != name_key("pears")


PIECES = [
    *"0123/½-(), .x%:",
    " to ",
    " or ",
    "cup",
    "g",
    " can ",
    "half",
    "a ",
    "dozen",
    " of ",
    "juice",
    "egg",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_the_parser_never_raises_and_its_spans_are_in_order(text):
    line = parse_line(text)

    assert line.quantity is None or 0 <= line.quantity < math.inf
    places = [place for amount in line.amounts for place in (amount.start, amount.number_end, amount.end)]
    assert places == sorted(places)
    assert all(0 <= place <= len(text) for place in places)


@pytest.mark.parametrize("piece", ["(", "1 ", "1/", " ", "a or ", "½-", "*", "1 cup (", "é,", "egg and "])
def test_a_huge_odd_line_returns_at_once_and_is_not_exact(analyser, piece):
    analyser.line("1 unheard-of food")
    start = time.process_time()

    line = analyser.line("1 onion " + piece * 10_000 + "x")

    assert time.process_time() - start < 0.5
    assert line.match != "exact"
