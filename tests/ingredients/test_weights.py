from dataclasses import replace

import pytest

from platewise.foods.table import FoodTable, load_food_table
from platewise.ingredients.analyser import Analyser
from platewise.recipes.recipe import Recipe


@pytest.mark.parametrize(
    ("text", "grams"), [("1/4 cup tomato", 50), ("2 tomatoes", 150), ("8 ounces beef", 226.796)]
)
def test_the_worked_examples_of_nielsen_et_al_hold(text, grams):
    names = load_food_table().names
    tomato = replace(names["tomato"], index=0, density=200 / 236.59, portions={"piece": 75})
    beef = replace(names["beef mince"], index=1, name="beef", synonyms=())

    line = Analyser(FoodTable([tomato, beef], "worked examples", 0)).line(text)

    assert line.grams == pytest.approx(grams, abs=2e-4)


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("chicken", 100, 600),
        ("1 whole chicken", 700, 1600),
        ("1 lb 4 oz caster sugar", 566, 568),
        ("1 cup plus 2 tbsp water", 260, 270),
        ("1 cup (130 g) flour", 130, 130),
        ("2 cups flour", 240, 270),
        ("1 stick butter", 110, 116),
        ("a knob of butter", 8, 30),
        ("2 (14.5 ounce) cans diced tomatoes", 815, 830),
        ("2 tins of tomatoes (400g each)", 800, 800),
        ("1 tin chopped tomatoes", 380, 420),
        ("1 (15 ounce) can chickpeas, drained", 230, 300),
        ("4 salmon fillets (150 g)", 600, 600),
        ("4 tomatoes (400 g)", 360, 400),
        ("3 (6- to 8-ounce) cod fillets", 590, 600),
        ("1 kg bone-in chicken thighs", 650, 850),
        ("1 kg boneless chicken thighs", 1000, 1000),
        ("1 kg mussels", 250, 550),
        ("4 garlic cloves", 10, 22),
        ("1 head garlic", 25, 65),
        ("6 cloves", 0.3, 2),
        ("2 small onions", 120, 170),
        ("2 large onions", 280, 460),
        ("2 peppers", 200, 340),
        ("1/2 tsp pepper", 0.8, 1.5),
        ("3 rashers bacon", 50, 100),
        ("2 sticks celery", 70, 130),
        ("juice of 2 lemons", 70, 110),
        ("1 lime, juiced", 25, 50),
        ("zest of 1 orange", 3, 12),
        ("2-inch piece ginger", 10, 35),
        ("thumb-sized piece of ginger", 10, 35),
        ("a handful of basil", 5, 25),
        ("1 bunch parsley", 25, 100),
        ("8 basil leaves", 2, 8),
        ("2 bay leaves", 0.2, 1.5),
        ("a dash of Tabasco", 0.2, 2),
        ("1 packet instant yeast", 6, 11),
        ("1 chicken stock cube", 3, 12),
        ("4 (12 inch) flour tortillas", 400, 480),
        ("1 (3 1/2) pound chicken", 1000, 1600),
        ("6 pineapple chunks", 50, 150),
        ("2 packets ketchup", 15, 40),
        ("2 onions, cut in large chunks", 200, 260),
        ("8 wooden skewers", 0, 0),
    ],
)
def test_lines_weigh_what_a_cook_would_expect(analyser, text, least, most):
    assert least <= analyser.line(text).grams <= most


@pytest.mark.parametrize(
    ("text", "food"),
    [
        ("2 x 400g tins tomatoes", "tomato, canned"),
        ("400g chopped tomatoes", "tomato, canned"),
        ("2 cups chopped tomatoes", "tomato"),
        ("500 g ripe tomatoes, chopped", "tomato"),
        ("2 tbsp tomato purée", "tomato paste"),
        ("1 tsp basil", "basil, dried"),
        ("1 tsp chopped fresh basil", "basil"),
        ("2 cups cooked rice", "rice, cooked"),
        ("1 cup chicken or vegetable stock", "chicken stock"),
        ("2 tbsp butter or olive oil", "butter"),
        ("1 tsp fresh or dried basil", "basil"),
        ("1 lb dry garbanzo beans", "chickpea, dried"),
        ("250 g steamed rice", "rice, cooked"),
        ("4 cups spinach, washed, dried, and torn", "spinach"),
        ("2 eggplants", "aubergine"),
    ],
)
def test_the_wording_and_the_amount_choose_the_food(analyser, text, food):
    line = analyser.line(text)

    assert (line.food.name, line.match) == (food, "exact")


def test_two_foods_in_a_line_share_its_amount(analyser):
    line = analyser.line("20g parsley & basil")

    assert [(part.food.name, part.grams) for part in line.parts] == [("parsley", 10), ("basil", 10)]


def test_a_missing_amount_is_a_marked_guess_and_never_zero(analyser):
    line = analyser.line("salt and pepper, to taste")

    assert (line.quantity, line.status, line.match) == (None, "estimated", "exact")
    assert [part.grams > 0 for part in line.parts] == [True, True]


@pytest.mark.parametrize(("measures", "grams"), [("us", 14.79), ("metric", 15), ("australian", 20)])
def test_a_tablespoon_depends_on_the_measuring_system(analyser, measures, grams):
    assert analyser.line("1 tbsp water", measures).grams == pytest.approx(grams, rel=0.015)


@pytest.mark.parametrize(("other", "grams"), [("1 lb flour", 473), ("450 g flour", 568)])
def test_the_other_lines_tell_which_pint_is_meant(analyser, other, grams):
    analysis = analyser.analyse(Recipe("Batter", ("1 pint water", other)))

    assert analysis.lines[0].grams == pytest.approx(grams, rel=0.015)


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("200 onions", True),
        ("250 cups flour", True),
        ("1 kg cumin", True),
        ("0 g sugar", True),
        ("2 tbsp zzqx", True),
        ("2 kg potatoes", False),
        ("3 litres water", False),
        ("8 large potatoes", False),
    ],
)
def test_implausible_and_unknown_lines_are_doubted(analyser, text, doubted):
    assert bool(analyser.line(text).doubt) == doubted
