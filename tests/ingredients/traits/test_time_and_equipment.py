import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.ingredients.traits.equipment import equipment_of
from platewise.ingredients.traits.minutes import minutes_of
from platewise.recipes.recipe import Recipe


def estimate(*steps, **stated):
    recipe = Recipe("Dish", steps=steps, **stated)
    method = "\n".join(steps).lower()
    return minutes_of(recipe, method, equipment_of(recipe, method))


@pytest.mark.parametrize(
    ("steps", "minutes"),
    [
        (["Simmer for 20 minutes, then rest for 10 mins."], 30),
        (["Roast for 1 hour 20 minutes."], 80),
        (["Roast for 1hr 30min."], 90),
        (["Roast for 1 1/2 hours."], 90),
        (["Roast for 1½ hours."], 90),
        (["Roast for 1.5 hours."], 90),
        (["Roast for an hour and a half."], 90),
        (["Roast for two and a half hours."], 150),
        (["Roast for half an hour."], 30),
        (["Roast for twenty-five minutes."], 25),
        (["Bake for 30 to 50 minutes."], 40),
        (["Bake at 180C for 30–50 minutes."], 40),
        (["Bake 2-3 hours."], 150),
        (["Bake for 45 minutes to 1 hour."], 45),
        (["Fry for 10 minutes on each side."], 20),
        (["Soak the beans overnight.", "Boil for an hour."], 540),
        (["Marinate for 2 hours or overnight."], 120),
        (["Marinate for 30 minutes, or up to 2 days."], 30),
        (["Cook on low for 8 hours or on high for 4 hours."], 480),
        (["Roast for 20 minutes or until brown, then rest for 10 minutes."], 30),
        (["Braise for 2 hours, basting every 30 minutes."], 120),
        (["Bake for an hour, uncovered for the last 15 minutes."], 60),
        (["Boil for 10 minutes. It keeps in a jar for 2 weeks."], 10),
        (["Boil for 10 minutes. It can be made 2 days ahead."], 10),
        (["Boil for 10 minutes. Freeze leftovers for up to 3 weeks."], 10),
        (["Boil for 10 minutes. It is even better a day later."], 10),
        (["Add the 2 day old bread and fry for 5 minutes."], 5),
        (["Roast for 40 minutes.", "Meanwhile, boil the rice for 15 minutes."], 40),
        (["Leave to rise until doubled.", "Bake for 30 minutes."], 90),
        (["Put it all in the slow cooker."], 360),
    ],
)
def test_the_times_in_the_steps_add_up(steps, minutes):
    assert estimate(*steps, prep_minutes=5) == (minutes + 5, True)


def test_a_stated_time_is_kept():
    assert estimate("Soak overnight.", minutes=25) == (25, False)
    assert estimate("Soak overnight.", prep_minutes=10, cook_minutes=20) == (30, False)
    assert estimate("Cook on low for 8 hours, or on high for 3 hours.", minutes=190) == (190, False)
    assert estimate("Bake for 1 hour.", minutes=45) == (45, False)
    assert estimate("Bake for 10 minutes, then chill for 4 hours.", minutes=20) == (20, False)


@pytest.mark.parametrize("step", ["Cook on Low for 6 hours.", "Cover and simmer gently, 5 to 7 hrs."])
def test_a_stated_time_gives_way_to_far_longer_cooking_in_the_steps(step):
    assert estimate(step, minutes=15) == (pytest.approx(360, abs=10), True)
    assert estimate(step, prep_minutes=5, cook_minutes=5) == (pytest.approx(360, abs=10), True)


@pytest.mark.parametrize("stated", [{}, {"minutes": 0}, {"prep_minutes": 10}])
def test_with_no_steps_and_no_total_the_time_is_unknown(stated):
    assert estimate(**stated) == (None, False)


@settings(derandomize=True, max_examples=150)
@given(
    st.lists(
        st.sampled_from(
            ["1/0", "9" * 400, "½", "²", "to", "-", "and a", "half", "hours", "min", "or", ".", "٣"]
        )
        | st.text(max_size=5),
        max_size=12,
    )
)
def test_any_steps_give_a_positive_time(pieces):
    minutes, _ = estimate("Stir " + " ".join(pieces))

    assert 0 < minutes < 2**31


@pytest.mark.parametrize(
    ("step", "equipment"),
    [
        ("Heat the oven to 200C.", ("oven",)),
        ("Brown the meat in a Dutch oven over medium heat.", ("hob",)),
        ("Warm in a microwave oven.", ("microwave",)),
        ("Melt in a microwave-safe bowl.", ("microwave",)),
        ("Rub in with a pastry blender.", ()),
        ("Simmer, then purée with a stick blender.", ("hob", "blender")),
        ("Brown under a hot grill.", ("grill",)),
        ("Preheat the grill to high.", ("grill",)),
        ("Broil until brown.", ("grill",)),
        ("Preheat an outdoor grill for medium heat.", ("barbecue",)),
        ("Stir in the barbecue sauce.", ()),
        ("Air fry for 10 minutes.", ("air fryer",)),
        ("Sauté in the Instant Pot.", ("pressure cooker",)),
        ("Simmer in the Crock-Pot on low heat.", ("slow cooker",)),
        ("Brown in a skillet and move to the slow cooker.", ("hob", "slow cooker")),
        ("Stir in the bread machine yeast.", ()),
    ],
)
def test_equipment_is_read_from_the_steps(step, equipment):
    assert equipment_of(Recipe("Dish"), step.lower()) == equipment


def test_the_title_and_the_recipes_own_list_name_equipment_too():
    recipe = Recipe("Slow Cooker Beans", equipment=("Stand mixer",))

    assert equipment_of(recipe, "") == ("mixer", "slow cooker")
