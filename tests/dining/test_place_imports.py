import json

import pytest

from platewise.app.dining import importing, managing
from platewise.app.dining.search import view_restaurant
from platewise.errors import InputError, PlatewiseError
from platewise.formats.dining.menus import read_menus
from platewise.formats.dining.places import read_places
from platewise.formats.dining.reviews import read_reviews


def feature(geometry, **tags):
    return {"type": "Feature", "properties": {"amenity": "restaurant", **tags}, "geometry": geometry}


def test_openstreetmap_points_and_buildings_become_places(file):
    outline = {"type": "Polygon", "coordinates": [[[10, 50], [10.002, 50], [10.002, 50.002], [10, 50.002]]]}
    point = {"type": "Point", "coordinates": [12.5, 55.6]}
    tags = {"cuisine": "steak_house;Thai", "diet:vegan": "only", "diet:halal": "no", "takeaway": "yes"}
    features = [
        feature(point, name="One", website="javascript:alert(1)", opening_hours="24/7", **tags),
        feature(outline, name="Two"),
        feature(point, name="Bank", amenity="bank"),
        feature(point),
        feature({"type": "Point", "coordinates": [720000, 6100000]}, name="Projected"),
    ]

    reading = read_places(file(json.dumps({"type": "FeatureCollection", "features": features})))

    one, two = reading.items
    assert (one.point, one.cuisines, one.diets) == (
        (55.6, 12.5),
        ("steak house", "thai"),
        ("vegetarian", "vegan"),
    )
    assert (one.features, one.hours, one.website, one.from_osm) == (("takeaway",), "24/7", "", True)
    assert two.point == pytest.approx((50.001, 10.001))
    assert [error.cause[:9] for error in reading.skipped] == ["feature 4", "feature 5"]


def test_a_spreadsheet_with_decimal_commas_and_its_own_headers_is_read(file):
    text = "My list\n\nNavn;Lat;Lng;Categories\nKroen;55,676;12,568;Pizza Place and Thai Restaurant\n"

    (place,) = read_places(file(text), {"name": "Navn"}).items

    assert (place.name, place.point, place.cuisines) == ("Kroen", (55.676, 12.568), ("pizza", "thai"))


def test_amounts_of_money_become_price_levels(file):
    places = read_places(file('name,cost\nA,200\nB,800\nC,"1,900"\nD,\n')).items

    assert [place.price for place in places] == [1, 2, 3, None]


@pytest.mark.parametrize(
    ("cell", "price", "currency"),
    [
        ("12.50", 12.5, ""),
        ("£9", 9, "£"),
        ("12,50 €", 12.5, "€"),
        ("95 kr.", 95, "kr."),
        ("ask", None, ""),
        ("-3", None, ""),
    ],
)
def test_menu_prices_are_read_or_left_unknown(file, cell, price, currency):
    ((_, dish),) = read_menus(file(f"name;price\nSoup;{cell}\n"), of_one=True).items

    assert (dish.name, dish.price, dish.currency) == ("Soup", price, currency)


def test_a_dish_with_an_allergen_that_is_not_understood_is_not_imported_without_it(file):
    reading = read_menus(file('dish,allergens\nA,"dairy, nuts"\nB,glutin\nC,gluten free\n'), of_one=True)

    assert [dish.allergens for _, dish in reading.items] == [("peanut", "milk", "tree_nut")]
    assert [error.line for error in reading.skipped] == [3, 4]


def test_importing_again_changes_nothing(installation, file):
    files = {
        importing.import_restaurants: "name,lat,lon\nChain,55.1,12.1\nChain,55.2,12.1\nSolo,,\n",
        importing.import_menus: "restaurant,dish\nSolo,Soup\nSolo,SOUP\n",
        importing.import_reviews: "restaurant,text\nSolo,Good\nSolo,Good\nSolo,Awful food\n",
    }
    first = [run(installation, file(text)) for run, text in files.items()]
    again = [run(installation, file(text)) for run, text in files.items()]

    assert [summary.added for summary in first] == [3, 1, 3]
    assert [(summary.added, summary.updated, summary.new_restaurants) for summary in again] == [(0, 0, 0)] * 3


def test_later_files_add_cuisines_and_hours_by_id(town, file):
    importing.import_restaurants(town.installation, file("placeID,cuisine\nc,Japanese\nc,Sushi\nzz,Thai\n"))
    importing.import_restaurants(
        town.installation, file("placeID,hours,days\nc,12:00-20:00;,Mon;Tue;\nc,13:00-15:00;,Sun;\n")
    )

    place = view_restaurant(town, 3).place
    assert (place.name, place.cuisines) == ("Sakura", ("japanese", "sushi"))
    assert place.hours == "Mo,Tu 12:00-20:00, Su 13:00-15:00"


def test_another_files_row_number_or_a_far_branch_is_another_restaurant(town, file):
    importing.import_restaurants(town.installation, file("name,cuisine\nBranch,burger\n"))
    text = "id,name,lat,lon\na,Elsewhere,55.9,12.1\nx,Sakura,55.9,12.3\ny,Branch,55.9,12.2\n"

    assert importing.import_restaurants(town.installation, file(text)).added == 3


def test_a_review_of_a_chain_is_given_to_no_branch(town, file):
    importing.import_restaurants(town.installation, file("name,lat,lon\nSakura,55.9,12.3\n"))

    with pytest.raises(InputError, match="2 restaurants are called Sakura"):
        importing.import_reviews(town.installation, file("restaurant,text\nSakura,Lovely\n"))


def test_stars_stand_in_for_a_missing_text_on_the_scale_that_is_given(town, file):
    text = "userID,placeID,rating\nu1,c,2\nu2,c,2\nu3,c,2\nu4,c,0\n"
    with pytest.raises(InputError, match="outside the scale"):
        importing.import_reviews(town.installation, file(text))

    importing.import_reviews(town.installation, file(text), scale=(0, 2))

    assert view_restaurant(town, 3).sentiment["overall"].score == 0.5


def test_imports_leave_an_owners_changes_alone(owner, fill_town):
    managing.change_restaurant(owner, 1, hours="Mo 10:00-11:00")
    managing.save_dish(owner, 1, 1, price=99, allergens=("celery",))

    view = view_restaurant(fill_town(owner), 1)

    assert (view.place.hours, view.menu[0].price, view.menu[0].facts.allergens) == (
        "Mo 10:00-11:00",
        99,
        ("celery",),
    )


def test_an_owners_menu_file_cannot_reach_another_restaurant(owner, file):
    with pytest.raises(PlatewiseError, match="2 restaurants"):
        managing.upload_menu(owner, 1, file("restaurant,dish\nNear Pizza,A\nSakura,B\n"))
    managing.upload_menu(owner, 1, file("restaurant,dish\nSakura,Calzone\n"))

    assert view_restaurant(owner, 3).menu == []
    assert view_restaurant(owner, 1).menu[-1].name == "Calzone"


def test_positions_are_read_as_people_write_them_and_half_of_one_loses_no_row(file):
    reading = read_places(file("name,lat,lon\nA,33.9° S,70.6 W\nB,55.6N,12.5E\nC,,12.5\n"))
    feature = '{"type":"Feature","properties":{"name":"D"},"geometry":{"coordinates":["12.5","55.6"]}}'

    assert [place.point for place in reading.items] == [(-33.9, -70.6), (55.6, 12.5), None]
    assert "half a position" in reading.notes[0]
    assert read_places(file(feature, "d.geojson")).items[0].point == (55.6, 12.5)


@pytest.mark.parametrize("price", ["1\u202f250,00", "1.25E+03", "\uff11\uff12\uff15\uff10", "1250,- kr"])
def test_prices_are_read_as_spreadsheets_write_them(file, price):
    assert read_menus(file(f"dish;price\nFeast;{price}\n"), of_one=True).items[0][1].price == 1250


def test_a_row_of_totals_is_no_review(file):
    assert len(read_reviews(file("restaurant,text,rating\nA,Fine,4\nB,Good,5\nTotal,,9\n")).items) == 2
