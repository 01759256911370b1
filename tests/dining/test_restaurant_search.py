from datetime import UTC, datetime

import pytest

from platewise.app.dining import claims, importing, managing
from platewise.app.dining.demo import load_demo
from platewise.app.dining.index import current_index
from platewise.app.dining.search import find_restaurants, locate, view_restaurant
from platewise.app.household import save_member
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.ratings import rate
from platewise.dining.geography import Point
from platewise.dining.search.query import Search
from platewise.errors import ConflictError, ForbiddenError, NotFoundError, PlatewiseError
from platewise.planning.household import Member
from platewise.recipes.kinds import CUISINES

HERE = Point(55.68, 12.57)
NOON = datetime(2027, 3, 10, 11, tzinfo=UTC)


def names(kitchen, text="", near=HERE, now=NOON, **filters):
    return [
        found.place.name
        for found in find_restaurants(kitchen, Search(text, near, **filters), now).restaurants
    ]


def test_words_find_cuisines_dishes_and_occasions_despite_typos(town):
    expected = {
        "pizza": ["Near Pizza", "Far Pizza"],
        "best PIZZAS near me": ["Near Pizza", "Far Pizza"],
        "piza": ["Near Pizza", "Far Pizza"],
        "italain": ["Near Pizza", "Far Pizza"],
        "mushrom pizza": ["Far Pizza"],
        "sakrua": ["Sakura"],
        "asian": ["Sakura"],
        "sushi": ["Sakura"],
        "brekfast": ["Morning Cup"],
        "late night pizza": ["Far Pizza"],
        "vegan": ["Far Pizza"],
        "vegan sushi": ["Far Pizza"],
        "pizza open now": ["Near Pizza"],
        "sushi or soup": ["Morning Cup", "Sakura"],
        "vegan or japanese": ["Sakura", "Far Pizza"],
        "not pizza": ["Sakura", "Morning Cup"],
        "pizza with no peanuts or kiwi": ["Near Pizza", "Far Pizza"],
        "tagine": [],
        "'; DROP TABLE restaurants": [],
    }
    assert {text: names(town, text) for text in expected} == expected


def test_a_slip_in_one_listing_does_not_hide_the_others(town, file):
    rows = "".join(f"Wok {n},chinese,\n" for n in range(20)) + "Odd,,Chineese Resturant Road\n"
    importing.import_restaurants(town.installation, file("name,cuisine,address\n" + rows))

    found = find_restaurants(town, Search("chineese resturant"))

    assert (found.total, found.understood) == (20, "chinese")


def test_part_of_a_match_nearby_comes_before_a_whole_one_abroad(town, file):
    importing.import_restaurants(town.installation, file("name,lat,lon,cuisine\nFar,40,-74,pizza;tacos\n"))

    assert names(town, "pizza") == ["Near Pizza", "Far Pizza"]
    assert names(town, "pizza tacos") == ["Near Pizza", "Far Pizza", "Far"]
    assert names(town, "pizza", within_km=9000)[-1] == "Far"
    assert find_restaurants(town, Search("tacos", HERE)).notes == ["None is known to be within 50 km."]


def test_every_refused_food_is_named_as_one_to_ask_about(town):
    found = find_restaurants(town, Search("dairy-free cake, no nuts or sesame"))

    assert found.understood == "cake"
    assert "no dairy or nuts or sesame" in found.notes[0]


def test_a_recipe_does_not_clear_what_the_description_names(owner):
    recipe = managing.recipe_of_lines(owner, ["300 g rice", "400 g mushrooms"], 4)
    managing.save_dish(owner, 1, 1, name="Risotto", description="With walnuts", recipe=recipe)

    assert view_restaurant(owner, 1).menu[0].facts.likely_allergens == ("tree_nut",)


def test_filters_pass_only_what_is_known_to_meet_them(town):
    assert names(town, open_now=True) == ["Near Pizza", "Morning Cup"]
    assert names(town, open_now=True, now=NOON.replace(hour=0)) == ["Far Pizza"]
    assert names(town, "pizza", within_km=2) == ["Near Pizza"]
    assert names(town, max_price=2) == ["Near Pizza", "Morning Cup"]
    assert names(town, diets=("vegetarian",)) == ["Morning Cup", "Far Pizza"]
    # Sparkling water has the best lights of all, but is no meal.
    assert names(town, healthy=True) == ["Morning Cup"]


def test_pages_of_equal_scores_neither_overlap_nor_miss(town):
    assert [names(town, near=None, offset=n, limit=1)[0] for n in range(4)] == names(town, near=None)


def test_each_result_says_why(town):
    (found,) = find_restaurants(town, Search("mushroom pizza", HERE)).restaurants

    assert found.why == ["On the menu: Mushroom pizza", "4.4 km away", "No reviews"]


def test_one_glowing_review_does_not_beat_many_good_ones(town, file):
    rows = [
        "Near Pizza,,5",
        *(f"Far Pizza,{n},4.5" for n in range(30)),
        *(f"Sakura,{n},2" for n in range(30)),
    ]
    importing.import_reviews(town.installation, file("restaurant,user,stars\n" + "\n".join(rows)))

    assert names(town, near=None) == ["Far Pizza", "Near Pizza", "Morning Cup", "Sakura"]


def test_aspects_are_judged_apart_and_few_reviews_give_no_verdict(town, file):
    text = "restaurant,user,text\n" + "".join(
        f"Sakura,{n},Delicious food but the service was rude.\n" for n in range(4)
    )
    importing.import_reviews(town.installation, file(text))

    sentiment = view_restaurant(town, 3).sentiment

    assert sentiment["food"].score > 0 > sentiment["service"].score
    assert (sentiment["price"].score, sentiment["price"].verdict) == (None, None)


def test_a_households_liked_recipes_lift_that_cuisine(starter_kitchen, fill_town):
    kitchen = fill_town(starter_kitchen)
    assert names(kitchen, near=None)[0] != "Sakura"
    catalog = kitchen.catalog()
    for row in (catalog.cuisine == CUISINES.index("japanese")).nonzero()[0][:4]:
        rate(kitchen, catalog.ids[row], 5)

    first = find_restaurants(kitchen, Search()).restaurants[0]

    assert (first.place.name, first.why[-1]) == ("Sakura", "You like Japanese food")


def test_allergies_come_along_as_warnings_and_never_as_an_all_clear(town):
    save_member(town, Member("Child", allergies=("peanut", "kiwi")))

    warnings = {
        found.place.name: found.allergy_warning for found in find_restaurants(town, Search()).restaurants
    }

    assert warnings["Morning Cup"] == "Likely kiwi or peanut in 1 of 2 dishes. Ask about kiwi, peanut."
    assert warnings["Sakura"] == warnings["Near Pizza"] == "Ask about kiwi, peanut."
    assert [dish.warnings for dish in view_restaurant(town, 4).menu] == [[], ["peanut", "kiwi"]]


@pytest.mark.parametrize("text", ["pizza without peanuts", "peanut-free pizza", "pizza no peanut"])
def test_what_a_diner_does_not_want_is_not_searched_for(town, text):
    results = find_restaurants(town, Search(text))

    assert results.understood == "pizza"
    assert "cannot show" in results.notes[0]


def test_another_process_sees_edits_and_removals_at_once(owner):
    other = Kitchen.default(Installation())
    assert names(other, "tagine") == []

    dish = managing.save_dish(owner, 1, None, name="Lamb tagine")
    assert names(other, "tagine") == ["Near Pizza"]
    managing.remove_dish(owner, 1, dish.id)
    assert (names(other, "tagine"), len(names(other))) == ([], 4)
    managing.remove_restaurant(owner.installation, 2)
    assert names(other, "pizza") == ["Near Pizza"]
    other.installation.close()


def test_a_recipe_replaces_the_estimate_and_keeps_declared_allergens(owner):
    recipe = managing.recipe_of_lines(owner, ["400 g tomatoes", "200 g courgette", "1 tsp sesame seeds"], 2)
    managing.save_dish(owner, 1, 1, recipe=recipe, allergens=("dairy",))

    facts = view_restaurant(owner, 1).menu[0].facts

    assert (facts.estimated, facts.fsa, facts.allergens) == (False, 4, ("milk", "sesame"))
    assert "Near Pizza" in names(owner, healthy=True)
    with pytest.raises(PlatewiseError, match="Too little"):
        managing.recipe_of_lines(owner, ["a secret", "100 g rice"], 1)


def test_only_an_approved_manager_changes_a_restaurant(owner, neighbour, manage):
    with pytest.raises(ForbiddenError, match="Claim it"):
        managing.save_dish(neighbour, 1, None, name="Soup")
    claims.claim_restaurant(neighbour, 1)
    with pytest.raises(ForbiddenError, match="waits"):
        managing.change_restaurant(neighbour, 1, name="Mine")
    with pytest.raises(NotFoundError):
        managing.remove_dish(manage(neighbour, 2), 2, 1)
    with pytest.raises(ForbiddenError, match="move"):
        managing.change_restaurant(owner, 1, latitude=50.0)
    claims.decide_claim(owner.installation, owner.household_id, 1, approve=False)
    with pytest.raises(ForbiddenError):
        managing.managed_menu(owner, 1)


def test_a_stale_edit_is_refused(owner):
    managing.save_dish(owner, 1, 1, version=1, allergens=("egg",))

    with pytest.raises(ConflictError):
        managing.save_dish(owner, 1, 1, version=1, allergens=())


def test_a_position_is_two_numbers_or_a_known_town(town):
    assert locate(town, "55.5, -3") == (55.5, -3)
    assert locate(town, "55,5 -3,25") == (55.5, -3.25)
    for text in ("copenhagen", "Cópenhagen, Denmark", "Copenhagn"):
        assert locate(town, text).latitude == pytest.approx(55.68, abs=0.01)
    for text in ("95, 0", "Atlantis"):
        with pytest.raises(PlatewiseError):
            locate(town, text)


def test_a_town_given_on_import_can_be_searched_near(town, file):
    places = file("name,lat,lon,city\nA,56.1,10.2,\nB,56.2,10.2,\nC,40,-74,Aarhus\nD,55,9,Kolding\n")
    importing.import_file(town.installation, "restaurants", places, importing.Options(city="Aarhus"))

    assert locate(town, "Aarhus") == pytest.approx((56.15, 10.2))
    assert locate(town, "Kolding") == (55, 9)


def test_a_saved_index_answers_like_a_new_one_and_follows_later_changes(kitchen, file, monkeypatch):
    def answers(installation):
        searches = [
            Search(text, open_now=now) for text in ("", "piza", "vegan noodles") for now in (False, True)
        ]
        there = Kitchen.default(installation)
        return locate(there, "exampleton"), [find_restaurants(there, search, NOON) for search in searches]

    load_demo(kitchen)
    expected = answers(kitchen.installation)
    monkeypatch.setattr("platewise.app.dining.index.WORTH_SAVING", 5)
    assert answers(Installation()) == expected
    assert len(current_index(Installation()).listings.saved) == expected[1][0].total
    assert answers(Installation()) == expected

    importing.import_restaurants(kitchen.installation, file("name,cuisine\nLater,pizza\n"))
    assert answers(Installation()) == answers(kitchen.installation) != expected
    managing.remove_restaurant(kitchen.installation, expected[1][0].restaurants[0].id)
    assert answers(Installation()) == answers(kitchen.installation)
    (kitchen.installation.derived / "restaurants.columns").write_bytes(b"damaged")
    assert answers(Installation()) == answers(kitchen.installation)
