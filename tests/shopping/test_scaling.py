import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.errors import PlatewiseError
from platewise.foods.table import load_food_table
from platewise.ingredients.analyser import Analyser
from platewise.ingredients.parser import parse_line
from platewise.ingredients.units import GRAMS, MILLILITRES
from platewise.shopping.scaling import scale_line


@pytest.mark.parametrize(
    ("line", "factor", "scaled"),
    [
        ("1/4 tsp mace", 1 / 8, "1/32 tsp mace"),
        ("1/8 tsp mace", 1 / 100, "0.001 tsp mace"),
        ("0.1 l buttermilk", 3, "300 ml buttermilk"),
        ("1.1 dl buttermilk", 3, "3.3 dl buttermilk"),
        ("1 3/4 cups oats", 2, "3½ cups oats"),
        ("500 g quark", 4 / 3, "667 g quark"),
        ("chives, for the top", 2, "chives, for the top"),
        ("For the sauce:", 2, "For the sauce:"),
        ("600g potatoes", 2, "1.2 kg potatoes"),
        ("2-3 tbsp oil", 2, "4–6 tbsp oil"),
        ("1 tbsp oil", 1 / 3, "1 tsp oil"),
        ("1 1/4 cups milk", 1 / 3, "6⅔ tbsp milk"),
        ("1 3/4 lb ham", 1 / 3, "9⅓ oz ham"),
        ("1 cup (120 g) flour", 2, "2 cups (240 g) flour"),
        ("1 x 400 g tin beans", 2, "2 x 400 g tins beans"),
        ("2 (14 oz) cans beans", 0.5, "1 (14 oz) can beans"),
        ("1 tomato, cut into 8", 3, "3 tomatoes, cut into 8"),
        ("2 bay leaves", 0.5, "1 bay leaf"),
        ("2 red chillies", 0.5, "1 red chilli"),
        ("2 limes", 0.5, "1 lime"),
        ("half a cup of rice", 4, "2 cups of rice"),
        ("Pinch of salt", 3, "Pinch of salt (× 3)"),
    ],
)
def test_a_line_scales_as_a_cook_would_write_it(line, factor, scaled):
    assert scale_line(line, factor) == scaled


def test_the_written_servings_give_the_written_line():
    assert scale_line("250g quark, 1 1/2 tubs", 3 / 3) == "250g quark, 1 1/2 tubs"


@pytest.mark.parametrize(
    ("line", "units", "measures", "converted"),
    [
        ("1 lb beef", "metric", "us", "455 g beef"),
        ("1 pint milk", "metric", "us", "475 ml milk"),
        ("1 pint milk", "metric", "uk", "570 ml milk"),
        ("2 tbsp oil", "metric", "us", "2 tbsp oil"),
        ("8 oz (225 g) cheese", "metric", "us", "8 oz (225 g) cheese"),
        ("900 g beef", "us", "metric", "2 lb beef"),
        ("120 ml milk", "us", "metric", "½ cup milk"),
        ("3 eggs", "us", "metric", "3 eggs"),
    ],
)
def test_a_line_converts(line, units, measures, converted):
    assert scale_line(line, 1, units, measures) == converted


def test_cups_of_a_solid_become_grams_and_of_a_liquid_millilitres():
    analyser = Analyser(load_food_table())
    flour, milk = (scale_line(t, 2, "metric", read=analyser.line(t)) for t in ("1 cup flour", "1 cup milk"))

    assert (parse_line(flour).unit, parse_line(flour).quantity) == ("gram", pytest.approx(250, abs=15))
    assert milk == "475 ml milk"


@pytest.mark.parametrize("factor", [0, -1, float("nan"), float("inf")])
def test_an_impossible_factor_is_refused(factor):
    with pytest.raises(PlatewiseError):
        scale_line("1 egg", factor)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(["1", "2.5", "1 1/2", "3/4", "40", "125"]),
    st.sampled_from(["g", "kg", "ml", "oz", "lb", "cups", "tbsp", "tsp"]),
    st.floats(0.2, 6),
    st.sampled_from([None, "metric", "us"]),
)
def test_a_scaled_line_reads_back_as_nearly_the_exact_amount(number, unit, factor, units):
    def size(text):
        line = parse_line(text)
        return line.quantity * (GRAMS | MILLILITRES["us"])[line.unit]

    text = f"{number} {unit} rice"
    if size(text) * factor > 10:
        assert size(scale_line(text, factor, units)) == pytest.approx(size(text) * factor, rel=0.12)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0129 /.-x()½,", "cup", " g ", "egg", "a "]), max_size=12))
def test_no_line_loses_its_food(pieces):
    assert "rice" in scale_line("".join(pieces) + " rice", 1.5, "metric")
