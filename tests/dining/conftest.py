import pytest
from sqlalchemy import insert

from platewise.app.dining import claims, importing
from platewise.app.kitchen import Kitchen
from platewise.formats.sources import Source
from platewise.store.tables.households import households

PLACES = """id,name,lat,lon,city,cuisine,hours,price,diets,timezone
a,Near Pizza,55.680,12.570,Copenhagen,pizza,Mo-Su 11:00-22:00,$,,Europe/Copenhagen
b,Far Pizza,55.720,12.570,Copenhagen,pizza,Mo-Su 18:00-02:00,$$$,vegan,Europe/Copenhagen
c,Sakura,55.681,12.571,Copenhagen,japanese,,,,Europe/Copenhagen
d,Morning Cup,55.682,12.572,Copenhagen,cafe,Mo-Su 07:00-15:00,$$,vegetarian,Europe/Copenhagen
"""
MENUS = """restaurant,dish,description,price
Near Pizza,Pepperoni pizza,,90
Near Pizza,Sparkling water,,20
Far Pizza,Mushroom pizza,,120
Morning Cup,Lentil soup,,60
Morning Cup,Peanut butter cake,With kiwi,40
"""


@pytest.fixture
def file():
    return lambda text, name="file.csv": Source.of_bytes(text.encode(), name)


@pytest.fixture
def fill_town(file):
    """Restaurants 1 to 4: Near Pizza, Far Pizza, Sakura and Morning Cup."""

    def fill(kitchen):
        importing.import_restaurants(kitchen.installation, file(PLACES))
        importing.import_menus(kitchen.installation, file(MENUS))
        return kitchen

    return fill


@pytest.fixture
def town(kitchen, fill_town):
    return fill_town(kitchen)


@pytest.fixture
def manage():
    def approved(kitchen, restaurant_id):
        claims.claim_restaurant(kitchen, restaurant_id)
        claims.decide_claim(kitchen.installation, kitchen.household_id, restaurant_id, approve=True)
        return kitchen

    return approved


@pytest.fixture
def owner(town, manage):
    """Manages Near Pizza."""
    return manage(town, 1)


@pytest.fixture
def diners(installation):
    def make(count):
        with installation.database.write() as db:
            added = insert(households).values(name="Diner").returning(households.c.id)
            return [Kitchen(installation, db.scalar(added)) for _ in range(count)]

    return make
