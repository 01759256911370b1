import math

import numpy as np
import pytest

from platewise.foods.food import Food
from platewise.foods.table import DATA, load_food_table
from platewise.foods.vocabulary import AISLES, GROUPS, NUTRIENTS, STATES, TIERS

TABLE = load_food_table()


def names_where(is_wrong):
    return [food.name for food in TABLE.curated if is_wrong(food)]


def nutrients(food):
    return dict(zip(NUTRIENTS, food.nutrients, strict=True))


def test_curated_foods_come_first_and_all_of_sr28_follows():
    assert len(TABLE.curated) >= 1500
    assert len(TABLE.fallback) == 8789
    assert [food.index for food in TABLE] == list(range(len(TABLE)))
    assert all(TABLE[food.index] is food and TABLE.by_name(food.name) is food for food in TABLE)


@pytest.mark.parametrize("index", [-1, len(TABLE)])
def test_an_index_outside_the_table_is_refused(index):
    with pytest.raises(IndexError):
        TABLE[index]


def test_a_households_foods_continue_the_indexes_and_leave_the_shipped_table_alone():
    own = Food(0, "gran's relish", (90, 1, 0, 0, 20, 18, 1, 400), origin="household", group="sauce", price=4)

    table = TABLE.with_foods([own])

    added = table.names["gran's relish"]
    assert (added.index, added.allergens) == (len(TABLE), None)
    assert table[added.index] is table.by_name(own.name) is table.curated[-1]
    assert (table.price[-1], GROUPS[table.group[-1]]) == (4, "sauce")
    assert TABLE.by_name(own.name) is None


def test_columns_agree_with_rows():
    assert [GROUPS[group] for group in TABLE.group] == [food.group for food in TABLE]
    assert TABLE.staple.tolist() == [food.staple for food in TABLE]
    np.testing.assert_allclose(TABLE.price, [math.nan if f.price is None else f.price for f in TABLE], 1e-6)
    np.testing.assert_allclose(TABLE.pack_grams, [f.pack[1] if f.pack else math.nan for f in TABLE], 1e-6)
    np.testing.assert_allclose(TABLE.keeps_days, [food.keeps_days or math.inf for food in TABLE])


def test_every_food_uses_the_fixed_words():
    assert {food.state for food in TABLE} <= set(STATES)
    assert {food.tier for food in TABLE} <= {*TIERS, None}
    assert {food.aisle for food in TABLE} <= set(AISLES)
    assert all(name == name.lower().strip() and name.isascii() and name for name in TABLE.names)


@pytest.mark.parametrize(
    ("word", "name"),
    [("eggplant", "aubergine"), ("cilantro", "coriander"), ("pepper", "black pepper"), ("shrimp", "prawn")],
)
def test_regional_and_bare_names_mean_what_cooks_mean(word, name):
    assert TABLE.names[word].name == name


def test_chicken_is_meat_and_rice_is_dry():
    assert TABLE.names["chicken"].portions["piece"] < 250 < TABLE.names["whole chicken"].portions["piece"]
    assert TABLE.names["rice"].state == "dry"


@pytest.mark.parametrize("name", ["rice", "brown rice", "pasta", "quinoa", "lentil", "egg noodle"])
def test_swelling_turns_a_dry_food_into_about_its_cooked_self(name):
    dry, cooked = TABLE.names[name], TABLE.names[f"{name}, cooked"]

    assert dry.nutrients[0] / dry.swell == pytest.approx(cooked.nutrients[0], rel=0.25)


def test_nutrients_are_known_and_fit_inside_each_other():
    def is_impossible(food):
        n = nutrients(food)
        return not (
            all(amount >= 0 for amount in food.nutrients)
            and n["saturates_g"] <= n["fat_g"]
            and n["sugars_g"] + n["fibre_g"] <= n["carbohydrate_g"] + 1.5
            and n["protein_g"] + n["fat_g"] + n["carbohydrate_g"] <= 101
        )

    assert names_where(is_impossible) == []


def test_label_figures_add_up_to_their_energy():
    def is_off(food):
        n = nutrients(food)
        kcal = 4 * (n["protein_g"] + n["carbohydrate_g"]) + 9 * n["fat_g"] - 2 * n["fibre_g"]
        return abs(kcal - n["kcal"]) > max(25, 0.25 * kcal) and "no-alcohol" not in food.breaks_diets

    # Sugar alcohols and acids have energy factors of their own.
    assert names_where(lambda food: food.basis == "label" and is_off(food)) == [
        "erythritol",
        "xylitol",
        "citric acid",
    ]


def test_weights_are_physically_possible():
    assert names_where(lambda food: food.density is not None and not 0.03 <= food.density <= 1.5) == []
    assert names_where(lambda food: not all(0 < grams <= 5000 for grams in food.portions.values())) == []
    assert (
        names_where(
            lambda f: not (0 <= f.refuse < 1 and 0 < f.drained <= 1 <= f.swell and 0 <= f.renders < 1)
        )
        == []
    )


def test_small_is_never_more_than_medium_nor_medium_more_than_large():
    def is_disordered(food):
        sizes = [food.portions[size] for size in ("small", "piece", "large") if size in food.portions]
        return sizes != sorted(sizes)

    assert names_where(is_disordered) == []


def test_what_is_measured_by_the_spoon_has_a_density():
    spooned = {
        "sauce",
        "spice",
        "herb",
        "oil",
        "fat",
        "sugar",
        "flour",
        "milk",
        "cream",
        "vinegar",
        "salt",
        "rice",
    }

    assert names_where(lambda food: food.group in spooned and not food.density) == []


def test_every_curated_food_has_a_price_and_fresh_flesh_keeps_days_at_most():
    assert names_where(lambda food: food.price is None) == []
    assert (
        names_where(
            lambda f: f.aisle == "meat and fish" and f.state == "raw" and not f.packaged and f.keeps_days > 3
        )
        == []
    )


def test_a_gap_in_sr28_is_filled_from_a_like_food_and_says_so():
    by_number = {food.sr28: food for food in TABLE.fallback}
    frozen_apricots = by_number["09035"]

    assert by_number[frozen_apricots.filled["sugars_g"]].name.startswith("apricots")
    assert 15 < nutrients(frozen_apricots)["sugars_g"] <= nutrients(frozen_apricots)["carbohydrate_g"]


def test_missing_sodium_stays_unknown():
    assert sum(math.isnan(nutrients(food)["sodium_mg"]) for food in TABLE.fallback) == 83


def test_no_shipped_file_passes_two_megabytes():
    assert max(path.stat().st_size for path in DATA.iterdir()) < 2_000_000
