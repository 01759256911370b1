"""Photos, linked pictures and drawn plates."""

import io
import re
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from PIL import Image

from platewise.app import cookbook
from platewise.app.fetching import ALLOWED_HOSTS
from platewise.app.pictures import find_picture
from platewise.catalog.knowledge import Knowledge
from platewise.catalog.profile import profile_recipe
from platewise.recipes.recipe import Recipe
from platewise.recipes.starter import starter_recipes
from platewise.web.plates import SCENES, draw_plate
from platewise.web.plates.canvas import Canvas, data
from platewise.web.plates.dish import dish_of

PICTURE = "/api/recipes/soup/picture"


def profile_of(title, *lines):
    return profile_recipe(Knowledge().analyser, Recipe(title, lines, servings=2))


def png(size=(1000, 750)):
    encoded = io.BytesIO()
    Image.new("RGB", size, "tomato").save(encoded, "PNG")
    return encoded.getvalue() + b"<script>"


@pytest.fixture
def site():
    """Answers once `.open` is set: with a picture at /a.png, and with text elsewhere."""
    state = SimpleNamespace(asked=[], open=threading.Event())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(self.path)
            state.open.wait(30)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(png() if self.path == "/a.png" else b"<svg/>")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        state.host = f"127.0.0.1:{server.server_port}"
        yield state
        state.open.set()
        server.shutdown()


def settle(kitchen):
    if coming := find_picture(kitchen, "soup").coming:
        coming.result()


def test_a_link_is_fetched_once_and_never_holds_up_the_answer(client, site):
    client.kitchen.installation.set_setting(ALLOWED_HOSTS, [site.host])
    cookbook.add_recipe(client.kitchen, Recipe("Soup", image_url=f"http://{site.host}/a.png"))
    assert site.host not in client.get("/recipes/soup").text

    meanwhile = client.get(PICTURE + "?v=1")
    assert (meanwhile.headers["content-type"], meanwhile.headers["cache-control"]) == (
        "image/svg+xml",
        "no-store",
    )
    site.open.set()
    settle(client.kitchen)
    photo = client.get(PICTURE + "?v=1")
    assert Image.open(io.BytesIO(photo.content)).format == "JPEG" and b"<script>" not in photo.content
    assert photo.headers["cache-control"].startswith("private")

    client.delete("/api/recipes/soup/photo")
    assert client.get(PICTURE).headers["content-type"] == "image/svg+xml"
    assert site.asked == ["/a.png"]


def test_a_local_link_is_refused_and_a_failure_is_remembered(client, site):
    site.open.set()
    cookbook.add_recipe(client.kitchen, Recipe("Soup", image_url=f"http://{site.host}/not-a-picture"))
    settle(client.kitchen)
    assert site.asked == []
    client.kitchen.installation.set_setting(ALLOWED_HOSTS, [site.host])
    for _ in range(3):
        settle(client.kitchen)
        assert client.get(PICTURE).headers["content-type"] == "image/svg+xml"
    assert site.asked == ["/not-a-picture"]


def test_a_photo_of_a_library_recipe_is_one_households_and_renews_its_address(
    starter_client, neighbour_client
):
    def address(client):
        return re.search(r'src="(/api/recipes/lasagne/picture[^"]+)', client.get("/cookbook?q=lasagne").text)[
            1
        ]

    before, theirs = address(starter_client), address(neighbour_client)
    starter_client.put("/api/recipes/lasagne/photo", files={"photo": png((2000, 1000))})
    assert len({before, theirs, address(starter_client)}) == 3 and address(neighbour_client) == theirs
    sizes = [starter_client.get(address(starter_client) + size).content for size in ("", "&size=large")]
    assert [Image.open(io.BytesIO(content)).width for content in sizes] == [640, 1600]
    assert neighbour_client.get(address(starter_client)).headers["content-type"] == "image/svg+xml"


def test_each_starter_recipe_has_a_small_plate_of_its_own_that_never_changes():
    profiles = [profile_recipe(Knowledge().analyser, recipe) for recipe in starter_recipes()]
    plates = [draw_plate(profile) for profile in profiles]
    assert len(set(plates)) == len(plates)
    assert plates[::20] == [draw_plate(profile) for profile in profiles[::20]]
    for plate in plates:
        ElementTree.fromstring(plate)
        assert len(plate) < 60_000 and plate.count("<use") + plate.count("<path") > 25


@pytest.mark.parametrize(
    ("title", "lines", "kind", "whole"),
    [
        ("Leek soup with cheese toasts", ["2 leeks"], "soup", None),
        ("Chicken curry", ["300 g chicken breast", "150 g rice"], "stew", "steak"),
        ("Tuesday special", ["200 g spaghetti", "400 g tin tomatoes"], "pasta", None),
        ("Salmon with greens", ["2 salmon fillets", "200 g broccoli"], "plate", "fillet"),
        ("Cottage pie", ["300 g beef mince", "500 g potatoes"], "bake", None),
        ("Apple pie", ["4 apples", "100 g sugar", "200 g flour"], "pie", None),
        ("Crab cakes", ["300 g crab"], "plate", "patty"),
        ("Carrot cake", ["2 carrots", "200 g sugar", "200 g flour"], "cake", None),
        ("Mango smoothie", ["1 mango", "300 ml milk"], "drink", None),
    ],
)
def test_the_title_and_ingredients_decide_how_a_dish_is_served(title, lines, kind, whole):
    dish = dish_of(profile_of(title, *lines))
    assert (dish.kind, dish.whole and dish.whole.piece) == (kind, whole)


def test_every_food_and_every_kind_of_dish_can_be_drawn():
    pieces = {label.split()[0] for label in (*data("foods")["names"], *data("foods")["groups"].values())}
    assert pieces <= {*data("pieces"), "none", "rice", "grain", "noodles"}
    assert set(data("kinds")) <= set(SCENES)
    full = ("2 salmon fillets", "100 g noodles", "1 lemon", "2 pittas", "50 g yoghurt", "9999 kg potatoes")
    for profile in (profile_of("<b>"), profile_of("Mash", *full), profile_of("Meatballs", "1 kg beef mince")):
        for sweet in (False, True):
            for kind, scene in SCENES.items():
                canvas = Canvas(kind)
                scene(canvas, replace(dish_of(profile), kind=kind, sweet=sweet))
                assert len(ElementTree.fromstring(canvas.svg())) > 3
        assert "<b>" not in draw_plate(profile)
