from datetime import datetime, timedelta

import pytest
from sqlalchemy import func, select

from platewise.app.dining import importing, managing
from platewise.app.dining.demo import load_demo, remove_demo
from platewise.app.dining.insights import insights
from platewise.app.dining.search import find_restaurants
from platewise.app.dining.searches import Sharing, forget_old_searches, record_search, set_sharing
from platewise.dining.audience import KEEP_DAYS, ROTATE_DAYS, Seen, shown
from platewise.dining.geography import Point
from platewise.dining.search.query import Search
from platewise.errors import ForbiddenError
from platewise.store.tables import all_tables
from platewise.store.tables.base import now
from platewise.store.tables.dining import pseudonym_keys, searches

HERE = Point(55.68123, 12.57456)


def search(people, text, near=HERE, at=None):
    for kitchen in people:
        asked = Search(text, near)
        record_search(kitchen, asked, find_restaurants(kitchen, asked), at)


def rows(kitchen, table=searches):
    with kitchen.read() as db:
        return db.execute(select(table)).all()


def test_the_fifth_person_makes_a_group_appear_at_once(owner, diners):
    people = diners(5)
    search(people[:4] * 3, "tagine")
    found = insights(owner, 1)
    assert not any([found.searches, found.where, found.weekdays, found.day_parts, found.topics, found.unmet])

    search(people[4:], "tagnie")

    found = insights(owner, 1)
    assert (found.topics, found.unmet, found.where[0].people) == ({"tagine": 5}, {"tagine": 5}, 5)
    search(people[:1], "pizza")
    assert insights(owner, 1).searches == found.searches + 1


def test_a_search_is_unmet_until_a_menu_nearby_really_has_it(owner, diners):
    people = diners(5)
    for text in ("sushi", "pizza"):
        search(people, text)
    search(people, "paella", Point(55.9, 12.57))
    assert insights(owner, 1).unmet == {"sushi": 5}

    managing.save_dish(owner, 1, None, name="Salmon sushi")

    assert insights(owner, 1).unmet == {}


def test_a_small_group_changes_nothing_that_an_owner_sees(owner, diners):
    many, few = diners(5), diners(4)
    search(many, "pizza")
    before = insights(owner, 1, at := now())

    for kitchen in few:
        set_sharing(kitchen, Sharing(age="65 or over"))
        search([kitchen], "halal", Point(55.70, 12.55))
        assert insights(owner, 1, at) == before


def test_one_person_under_several_pseudonyms_is_not_several_people():
    first = datetime(2027, 1, 1)
    seen = [Seen(first + timedelta(ROTATE_DAYS * (n % 2)), str(n), 0, 0, True, "pho") for n in range(8)]

    assert shown(seen, lambda search: [search.wish]) == {}


def test_demographics_are_opt_in_and_can_be_withdrawn(owner, diners):
    people = diners(5)
    search(people, "pizza")
    assert insights(owner, 1).ages == {}
    for kitchen in people:
        set_sharing(kitchen, Sharing(age="25 to 34"))
    assert insights(owner, 1).ages == {"25 to 34": 5}

    set_sharing(people[0], Sharing(counted=False))
    search(people[:1], "soup")

    assert (insights(owner, 1).ages, len(rows(owner))) == ({}, 4)


def test_a_stored_search_is_coarse_and_its_pseudonym_rotates_and_it_is_deleted(town):
    start = datetime(2027, 3, 10, 12, 34, 56)
    search([town], "pizza 0123456", at=start)
    (old_key,) = rows(town, pseudonym_keys)
    search([town], "pizza", at=start + timedelta(ROTATE_DAYS))

    first, second = sorted(rows(town), key=lambda row: row.at)
    assert (first.at, first.latitude, first.wish) == (datetime(2027, 3, 10, 12), 55.685, "pizza")
    assert first.pseudonym != second.pseudonym
    assert old_key not in rows(town, pseudonym_keys)
    assert forget_old_searches(town.installation, start + timedelta(KEEP_DAYS)) == 1
    assert rows(town) == [second]


def test_only_a_manager_sees_the_panels(owner, neighbour):
    with pytest.raises(ForbiddenError):
        insights(neighbour, 1)


def test_posts_show_a_trend_unless_one_author_wrote_them(owner, file):
    def posts(dish, day, count, author=None):
        return "".join(f"2024-{day} 12:{n:02},{author or n},Had {dish} today\n" for n in range(count))

    steady = "".join(
        posts(dish, day, 50) for dish in ("pizza", "soup", "curry") for day in ("03-01", "04-10")
    )
    text = "date,user,text\n" + steady + posts("ramen", "04-10", 30) + posts("pho", "04-10", 50, "advertiser")
    importing.import_reviews(owner.installation, file(text), kind="post")

    searched, _, posted = insights(owner, 1).trends

    assert [(move.topic, move.direction) for move in posted.movements] == [("ramen", "rising")]
    assert searched.tested == 0


def test_the_demo_fills_every_panel_and_leaves_nothing_behind(owner):
    def counts():
        dining = [t for name, t in all_tables().tables.items() if name.startswith(("restaurant", "dining"))]
        with owner.read() as db:
            return [db.scalar(select(func.count()).select_from(table)) for table in dining]

    before, real = counts(), insights(owner, 1, at := now())
    load_demo(owner)
    found = insights(owner, load_demo(owner))

    assert all(
        [found.searches, found.where, found.weekdays, found.day_parts, found.ages, found.parties, found.unmet]
    )
    assert all(panel.tested for panel in found.trends)
    assert ("ramen", "rising") in [(move.topic, move.direction) for move in found.trends[0].movements]
    assert insights(owner, 1, at) == real
    assert remove_demo(owner.installation) == 13
    assert counts() == before
