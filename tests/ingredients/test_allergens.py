import pytest

from platewise.recipes.recipe import Recipe


@pytest.mark.parametrize(
    ("text", "allergens"),
    [
        ("1 tsp Worcestershire sauce", "fish"),
        ("2 tbsp hoisin", "soy sesame"),
        ("4 meringue nests", "egg"),
        ("250 g fresh tagliatelle", "gluten egg"),
        ("1 cup oil or melted butter", "milk"),
        ("1 cup sunflower seeds (or peanuts)", "peanut"),
        ("1 egg, beaten with a little milk", "egg milk"),
        ("2 potatoes, mashed with butter", "milk"),
        ("oil and flour for the tin", "gluten"),
        ("1 cup milk (almond or soy)", "tree_nut soy"),
        ("100 g raisins/walnuts", "tree_nut"),
        ("1 cup lactose-free milk", "milk"),
        ("200 g pasta (gluten-free if needed)", "gluten"),
        ("2 tbsp gluten-free soy sauce", "soy"),
        ("1 cup chopped pecans (optional)", "tree_nut"),
        ("2 slices walnut bread", "gluten tree_nut"),
        ("300 g breaded aubergine", "gluten"),
        ("200 ml Vollmilch", "milk"),
        ("3 huevos", "egg"),
        ("50 g de beurre", "milk"),
    ],
)
def test_hidden_and_passing_sources_are_flagged(analyser, text, allergens):
    assert set(allergens.split()) <= analyser.line(text).allergens


@pytest.mark.parametrize(
    ("text", "allergen"),
    [
        ("1 can butter beans, drained", "milk"),
        ("2 tbsp smooth peanut butter", "milk"),
        ("30 g cocoa butter", "milk"),
        ("200 ml coconut cream", "milk"),
        ("1 head butter lettuce", "milk"),
        ("100 g dairy-free cream cheese", "milk"),
        ("1 cup non-dairy yogurt", "milk"),
        ("50 g vegan parmesan", "milk"),
        ("1 cup coconut milk (not evaporated milk)", "milk"),
        ("a pinch of freshly grated nutmeg", "tree_nut"),
        ("200 g chestnut mushrooms", "tree_nut"),
        ("150 g oyster mushrooms, torn", "mollusc"),
        ("100 g buckwheat flour", "gluten"),
        ("300 g gluten-free penne", "gluten"),
        ("200 g rice noodles", "gluten"),
        ("2 tbsp egg-free mayonnaise", "egg"),
        ("2 baby eggplants, halved lengthways", "egg"),
    ],
)
def test_false_friends_are_cleared(analyser, text, allergen):
    line = analyser.line(text)

    assert line.match == "exact"
    assert allergen not in line.allergens


@pytest.mark.parametrize(
    "text",
    [
        "1 cup chili onion dip",
        "2 slices fig and walnut bread",
        "300 g breaded aubergine",
        "6 stuffed peppers",
        "1 pear tart",
        "1 bag salt and vinegar crisps",
        "200 g chicken-style pieces",
        "2 tbsp Korean dressing",
        "1 cup gluten-free bulgur",
        "4 rice balls",
        "2 tomatoe sauce surprise",
        "1 cup rice, tossed in gomasio-ish stuff",
        "1 cup rice or zzqx",
        "1 cup rice 🥜",
        "1 recipe tomato sauce",
        "2 cups tomato sauce (see page 40)",
        "1 cup salsa (recipe follows)",
        "1 batch pizza dough",
        "2 EL Butter",
        "200 g Mehl",
        "100 克 花生",
        "1 cup chiken stok",
    ],
)
def test_a_line_with_anything_unknown_is_never_exact(analyser, text):
    assert analyser.line(text).match != "exact"
    assert not analyser.analyse(Recipe("Dish", (text, "1 onion"))).exact


@pytest.mark.parametrize(
    ("text", "food"),
    [("300 g gluten-free rigatoni", "gluten-free pasta"), ("50 g vegan gouda", "vegan cheese")],
)
def test_a_free_from_line_is_matched_to_the_substitute(analyser, text, food):
    assert analyser.line(text).food.name == food


@pytest.mark.parametrize(
    "text", ["50 ml rhubarb gin", "1 cup sultana raisins", "1 jar garlic and basil pasta sauce"]
)
def test_a_flavour_or_a_second_name_leaves_one_exact_food(analyser, text):
    line = analyser.line(text)

    assert (len(line.parts), line.match) == (1, "exact")


def test_a_food_written_like_a_heading_is_still_flagged(analyser):
    assert "peanut" in analyser.analyse(Recipe("Slaw", ("1 onion", "**Peanuts**"))).allergens


def test_a_dip_is_not_taken_for_the_onion_in_its_name(analyser):
    assert analyser.line("1 cup chili onion dip").food.name != "onion"


def test_a_recipe_without_ingredients_is_not_exact(analyser):
    assert not analyser.analyse(Recipe("Toast", ("For the toast:",))).exact


def flags(analyser, title="Supper", step="Cook.", line="1 onion"):
    analysis = analyser.analyse(Recipe(title, (line, "2 carrots"), (step,)))
    return {**analysis.allergens, **analysis.breaks_diets}


@pytest.mark.parametrize(
    ("step", "flag"),
    [
        ("Brush with egg and bake.", "egg"),
        ("Shape and brush with eggs.", "egg"),
        ("Mix in an egg, shape into patties.", "egg"),
        ("Add toppings like cheese.", "milk"),
        ("Finish with a mustard glaze.", "mustard"),
        ("Stir in stock, cream, salt.", "milk"),
        ("Butter a dish.", "milk"),
        ("Grease and flour a tin.", "gluten"),
        ("Serve with crusty bread.", "gluten"),
        ("If you like, add cream.", "milk"),
        ("Top with yoghurt.", "milk"),
        ("Scatter over some peanuts.", "peanut"),
        ("Swirl in peanut butter.", "peanut"),
        ("Fry in bacon fat.", "no-pork"),
        ("Deglaze with white wine.", "no-alcohol"),
        ("Drizzle with honey.", "vegan"),
    ],
)
def test_a_step_raises_a_flag_and_is_named_as_its_cause(analyser, step, flag):
    assert flags(analyser, step=step)[flag] == (step,)


@pytest.mark.parametrize(
    "step",
    [
        "Blend to the consistency of double cream.",
        "Rub until it resembles fine breadcrumbs.",
        "Roll into walnut-sized balls.",
        "Make balls the size of an egg.",
        "This is dairy-free, egg-free and nut free.",
        "Cream together and chill.",
        "Loosen with a butter knife.",
        "Flatten with a meat mallet.",
        "Spoon into a muffin tin.",
        "Lift out with a fish slice.",
        "Portion with an ice cream scoop.",
        "Fish out the bay leaves.",
        "Add a little coconut milk and cream of tartar.",
        "Grate in nutmeg and add the eggplant and butter beans.",
    ],
)
def test_comparisons_tools_and_false_friends_in_steps_raise_nothing(analyser, step):
    assert flags(analyser, step=step) == {}


def test_a_step_may_call_a_listed_substitute_by_its_short_name(analyser):
    assert "milk" not in flags(analyser, line="1 can coconut milk", step="Stir in the milk.")


def test_peanut_butter_does_not_excuse_butter_in_a_step(analyser):
    assert "milk" in flags(analyser, line="2 tbsp peanut butter", step="Melt some butter.")


@pytest.mark.parametrize(
    ("title", "flag"),
    [("Prawn curry", "crustacean"), ("Sesame carrots", "sesame"), ("Chicken stew", "vegetarian")],
)
def test_a_title_raises_a_flag_and_is_named_as_its_cause(analyser, title, flag):
    assert flags(analyser, title=title)[flag] == (title,)


@pytest.mark.parametrize(
    "title",
    [
        "Cauliflower steaks",
        "Vegan mac and cheese",
        "Crab apple jelly",
        "Rub for chicken",
        "Egg-free fritters",
    ],
)
def test_false_friends_in_titles_raise_nothing(analyser, title):
    assert flags(analyser, title=title) == {}


def test_each_flag_names_every_line_that_raises_it(analyser):
    analysis = analyser.analyse(Recipe("Mash", ("1 kg potatoes", "50 g butter", "100 ml milk")))

    assert analysis.allergens == {"milk": ("50 g butter", "100 ml milk")}
    assert analysis.breaks_diets == {"vegan": ("50 g butter", "100 ml milk")}
