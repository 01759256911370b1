"""A line is exact only if no word that carries meaning was passed over."""

import pytest

from platewise.recipes.recipe import Recipe

#: For each way of hiding a food, model-written lines and the flag that they must not be cleared of.
KINDS = {
    "the usual kind as an alternative": [
        ("1 cup almond milk (or whole)", "milk"),
        ("1 cup almond milk or 2%", "milk"),
        ("2 tbsp vegan butter or regular", "milk"),
        ("1 cup coconut yogurt, regular works too", "milk"),
        ("1 cup rice flour (or plain)", "gluten"),
        ("2 tbsp tamari (or regular)", "gluten"),
        ("1 cup quinoa or wholewheat", "gluten"),
        ("2 flax eggs (or regular)", "egg"),
    ],
    "a name made of harmless words": [
        ("1 cup coffee, with half-and-half", "milk"),
        ("1 cup tofu or ground round", "vegetarian"),
        ("4 slices ham and Swiss", "milk"),
        ("1 cup stock or dry white", "no-alcohol"),
        ("1 cup sugar plus 2 whites", "egg"),
    ],
    "a coating, topping or sachet": [
        ("4 fish fillets with coating", "gluten"),
        ("2 cups apples with crumble", "gluten"),
        ("1 pkg rice with seasoning packet", "gluten"),
        ("2 cups water plus 1 cube", "celery"),
    ],
    "a brand as the food": [
        ("2 tbsp oil or Lurpak", "milk"),
        ("1 cup rice (cooked in Oxo)", "vegetarian"),
        ("2 Yoplait strawberry", "milk"),
        ("1 can Campbell's tomato", "gluten"),
    ],
    "a word beside a brand": [
        ("1 cup tomato sauce (I used Mutti with kaymak)", "milk"),
        ("1 cup ice cream (such as Chubby Hubby)", "peanut"),
    ],
    "a remark that seems to leave a food out": [
        ("1 cup rice (don't skip the butter)", "milk"),
        ("1 onion, 4 oz brie rind removed", "milk"),
    ],
    "a seasoned or prepared food": [
        ("1 lb Korean beef", "soy"),
        ("4 chicken pieces (southern style)", "gluten"),
        ("1 cup spicy tuna", "egg"),
        ("1 cup chilli peanuts", "gluten"),
        ("200 g veggie strips", "soy"),
        ("200 g pasta (fresh or dried)", "egg"),
        ("1 cup potatoes, whipped", "milk"),
        ("1 box cake mix, prepared", "egg"),
    ],
    "a product named after what is in it": [
        ("1 cup mustard sauce", "milk"),
        ("4 ham sausages", "gluten"),
        ("1 cup cashew mix", "peanut"),
    ],
    "an amount that the plain food does not come in": [
        ("2 scoops vanilla", "milk"),
        ("1 loaf banana", "gluten"),
        ("1 mug of cocoa", "milk"),
        ("12 truffles", "milk"),
        ("2 ribs, diced", "celery"),
    ],
    "two foods that read as one": [("400 g beef and chopped tomatoes", "vegetarian")],
    "a line in bold": [("**1 cup custard**", "egg"), ("__2 tbsp tahini__", "sesame")],
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_hidden_food_is_flagged_or_leaves_the_line_near(analyser, kind):
    lines = [(analyser.line(text), flag) for text, flag in KINDS[kind]]

    assert all(line.status != "heading" for line, _ in lines)
    assert [
        line.text
        for line, flag in lines
        if line.match == "exact" and flag not in line.allergens | line.breaks_diets
    ] == []


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("1 can light coconut milk (or regular)", "milk"),
        ("1 can coconut milk (light or regular)", "milk"),
        ("1 cup almond flour (or blanched)", "gluten"),
        ("2 salmon steaks or fillets", "gluten"),
        ("1 lb prawns, in shell", "gluten"),
        ("1 cup water (not milk)", "milk"),
        ("4 leeks, whites only", "egg"),
        ("1 tsp hot sauce (such as Crystal)", "milk"),
        ("1 tsp vanilla", "milk"),
        ("1 lb Scottish salmon", "soy"),
    ],
)
def test_a_remark_that_adds_nothing_leaves_the_line_cleared(analyser, text, flag):
    line = analyser.line(text)

    assert line.match == "exact"
    assert flag not in line.allergens


@pytest.mark.parametrize(
    ("step", "flag", "raised"),
    [
        ("Stir in a teaspoon of Marmite.", "gluten", True),
        ("Layer with crushed digestives.", "gluten", True),
        ("Add the hot stock a ladle at a time.", "celery", True),
        ("Spoon over the chocolate sauce.", "milk", True),
        ("Heat the dripping in the tin.", "vegetarian", True),
        ("Crumble in an Oxo cube.", "celery", True),
        ("A spoonful of chilli crisp lifts it.", "peanut", True),
        ("Fry hard and pile onto toast.", "gluten", True),
        ("Lovely with custard.", "egg", True),
        ("Heat in a large stock pot.", "celery", False),
        ("Divide between custard cups.", "egg", False),
        ("Whisk to the consistency of custard.", "egg", False),
        ("Pour the batter into a jelly roll pan.", "gluten", False),
    ],
)
def test_a_step_that_uses_any_food_of_the_table_raises_its_flags(analyser, step, flag, raised):
    analysis = analyser.analyse(Recipe("Supper", ("2 carrots",), (step,)))

    assert (flag in {*analysis.allergens, *analysis.breaks_diets}) == raised
