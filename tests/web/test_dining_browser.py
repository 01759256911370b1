import re

from playwright.sync_api import expect
from sqlalchemy import insert

from platewise.app.dining.claims import claim_restaurant
from platewise.app.dining.demo import load_demo
from platewise.app.dining.search import find_restaurants
from platewise.app.dining.searches import record_search
from platewise.app.household import save_member
from platewise.app.kitchen import Kitchen
from platewise.dining.demo.town import CENTRE
from platewise.dining.search.query import Search
from platewise.planning.household import Member
from platewise.store.tables.households import households

TILL = "date,time,receipt,item\n" + "".join(
    f"2024-03-{day:02},12:{bill:02},{bill},{dish}\n"
    for day in range(1, 29)
    for bill in range(8 + day % 7)
    for dish in ("Soup of the day", "Pie")
)


def another_household(server):
    with server.kitchen.write() as db:
        added = insert(households).values(name="Next door").returning(households.c.id)
        return Kitchen(server.kitchen.installation, db.scalar(added))


def test_a_diner_finds_a_restaurant_and_is_warned_of_an_allergy(page, live_server, check_page):
    save_member(live_server.kitchen, Member("Child", allergies=("peanut",)))
    page.context.grant_permissions(["geolocation"])
    page.context.set_geolocation({"latitude": 45.00812, "longitude": -30.01934})
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/dining")
    check_page(page, "dining-empty")
    page.get_by_role("button", name="Try a made-up town").click()
    expect(page.locator(".result")).to_have_count(13)
    check_page(page, "dining-search")

    page.get_by_label("Cuisine, dish or occasion").fill("asain")
    page.get_by_role("button", name="Near me").click()
    page.wait_for_url(re.compile("near=45.008%2C"))
    expect(page.locator(".result").first).to_contain_text(re.compile(r"Mirage Thai.*Likely peanut", re.S))
    pin, area = (page.locator(part).bounding_box() for part in (".map a[aria-label*=Lantern]", ".map"))
    beside = {"x": pin["x"] - area["x"] - 4, "y": pin["y"] - area["y"] + pin["height"] / 2}
    page.locator(".map").click(position=beside)
    expect(page.locator(".result").first).to_contain_text("Paper Lantern")
    page.wait_for_load_state()
    page.get_by_label("Vegan").check()
    page.wait_for_url(re.compile("vegan"))
    expect(page.locator(".result")).to_have_count(2)

    page.get_by_role("link", name="Make-Believe Masala", exact=True).click()
    expect(page.get_by_text("Your household avoids peanut")).to_be_visible()
    expect(page.locator(".dishes li").first).to_contain_text("Estimate")
    check_page(page, "dining-restaurant")

    page.goto("/dining/privacy")
    page.get_by_label("Age").select_option("25 to 34")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Age")).to_have_value("25 to 34")
    check_page(page, "dining-privacy")
    assert all(url.startswith(live_server.url) for url in asked)


def test_an_owner_plans_the_week_and_sees_searches_arrive(page, live_server, check_page):
    load_demo(live_server.kitchen)
    page.goto("/dining/owner")
    check_page(page, "dining-owners")
    page.get_by_role("link", name="Manage").click()
    expect(page.locator(".chart")).to_have_count(8)
    check_page(page, "dining-forecast")
    page.get_by_role("link", name="Prep", exact=True).click()
    total = page.get_by_role("row", name="Fish and chips").locator("strong")
    usual = int(total.text_content())
    page.get_by_label("Cost of a missed sale").fill("20")
    page.get_by_role("button", name="Update").click()
    page.wait_for_url(re.compile("shortage_cost=20"))
    assert int(total.text_content()) > usual
    check_page(page, "dining-prep")

    page.get_by_role("link", name="Audience").click()
    check_page(page, "dining-audience")
    for _ in range(5):
        diner, search = another_household(live_server), Search("paella", CENTRE)
        record_search(diner, search, find_restaurants(diner, search))
    expect(page.locator("#unmet")).to_contain_text("Paella")


def test_an_owner_keeps_the_menu_and_prints_a_sheet_from_a_till_file(page, live_server, check_page):
    load_demo(live_server.kitchen)
    claim_restaurant(another_household(live_server), 2, "We are on the lease.")
    page.goto("/dining/data")
    check_page(page, "dining-data")
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Managed by Next door")).to_be_visible()

    page.goto("/dining/owner/1/menu")
    page.get_by_role("link", name="Edit Mushroom risotto").click()
    page.get_by_label("Sulphite").check()
    page.get_by_label("Ingredients, one a line").fill("300 g risotto rice\n400 g mushrooms\n30 g butter")
    check_page(page, "dining-dish")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".dishes li", has_text="risotto")).to_contain_text(
        re.compile("From the recipe.*milk, sulphite", re.S)
    )
    check_page(page, "dining-menu")
    page.get_by_role("link", name="Details").click()
    page.get_by_label("Opening hours").fill("Mon-Tue 9am-5pm")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Opening hours")).to_have_value("Mo,Tu 09:00-17:00")
    check_page(page, "dining-details")

    page.goto("/dining/owner")
    page.get_by_label("Till file", exact=True).set_input_files(
        {"name": "till.csv", "mimeType": "text/csv", "buffer": TILL.encode()}
    )
    page.get_by_role("button", name="Make the prep sheet").click()
    page.emulate_media(media="print")
    expect(page.get_by_role("row", name="Soup of the day")).to_be_visible()
    expect(page.get_by_role("navigation", name="Main")).to_be_hidden()
    check_page(page, "dining-print")
