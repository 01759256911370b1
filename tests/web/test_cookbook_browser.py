"""The cookbook in a real browser, at phone and desktop width."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from platewise.app import cookbook
from platewise.app.household import save_member
from platewise.planning.household import Member
from platewise.recipes.recipe import Recipe

PASTED = (
    "Pea soup\nServes 2\n\nIngredients\n300 g peas\n1 onion\n\nMethod\nSimmer for 10 minutes, then blend.\n"
)


def test_a_recipe_is_found_scaled_rated_and_cooked(page, live_server, check_page):
    save_member(live_server.kitchen, Member("Ann", allergies=("celery",)))
    save_member(live_server.kitchen, Member("Bo"))
    page.goto("/cookbook")
    check_page(page, "cookbook")
    page.get_by_label("Search recipes").fill("spaghet")
    expect(page.locator("#result-count")).to_have_text(re.compile(r"^\d recipes"))
    page.locator("summary", has_text="Filters").click()
    page.get_by_label("Cuisine").select_option("italian")
    page.get_by_label("Fish").check()
    expect(page.locator("#filter-count")).to_have_text("2")
    expect(page.get_by_role("link", name="Spaghetti puttanesca")).to_have_count(0)
    check_page(page, "filters")

    page.get_by_role("link", name="Spaghetti bolognese").click()
    expect(page.get_by_text("Not for Ann: it contains celery.")).to_be_visible()
    page.get_by_label("More servings").click()
    expect(page.locator("#serves")).to_have_text("For 5 servings")
    page.get_by_role("link", name="US", exact=True).click()
    expect(page.locator("#ingredient-list")).to_contain_text(" oz ")
    page.locator("#stars-4").click()
    expect(page.locator("#stars-4")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Favourite").click()
    expect(page.get_by_label("Favourite")).to_have_attribute("aria-pressed", "true")
    check_page(page, "recipe")

    page.clock.install()
    page.get_by_role("link", name="Cook", exact=True).click()
    expect(page.get_by_role("heading", name="You need, for 5")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    page.locator("[data-seconds]:visible").first.click()
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(page.get_by_role("heading", name="Step 2 of")).to_be_visible()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))
    check_page(page, "cook")
    page.clock.fast_forward("01:00:00")
    expect(page.get_by_role("timer")).to_have_text("Time is up")
    page.get_by_label("Stop the timer").click()
    while page.locator("#next").is_visible():
        page.locator("#next").click()
    page.get_by_role("button", name="We cooked it").click()
    expect(page.locator("#rating")).to_contain_text("Cooked")
    page.goto("/cookbook/for-you")
    check_page(page, "for-you")


def test_a_recipe_is_written_with_its_reading_in_view_and_then_corrected(page, live_server, check_page):
    page.goto("/cookbook/new")
    page.get_by_label("Title").fill("Green eggs")
    page.get_by_label("Serves").fill("2")
    lines = page.get_by_label("Ingredients", exact=True)
    lines.fill("4 eggs\n50 g zorbleberry\n100 g spina")
    page.get_by_role("button", name="spinach", exact=True).click()
    expect(lines).to_have_value("4 eggs\n50 g zorbleberry\n100 g spinach")
    expect(page.locator("#line-reading")).to_have_text("This line: spinach, 100 g")
    expect(page.locator("#reading")).to_contain_text("Other allergens unknown")
    photo = io.BytesIO()
    Image.new("RGB", (900, 700), "olive").save(photo, "PNG")
    page.get_by_label("Photo").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    )
    check_page(page, "editor")
    page.get_by_role("button", name="Save recipe").click()
    page.locator("summary[aria-label=More]").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Steps").fill("Fry for 3 minutes.")
    page.get_by_role("button", name="Save recipe").click()
    expect(page.locator(".steps")).to_have_text("Fry for 3 minutes.")
    expect(page.locator(".recipe-picture")).to_have_js_property("naturalWidth", 900)
    check_page(page, "recipe-unknown")

    page.goto("/cookbook/review")
    check_page(page, "review")
    page.get_by_role("link", name="Correct zorbleberry").click()
    page.locator("#other").fill("almond")
    expect(page.locator("#foods option").first).to_have_text("almond", use_inner_text=False)
    check_page(page, "correction")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_text("Every line is understood")).to_be_visible()

    page.goto("/cookbook/review/name?name=zorbleberry")
    page.get_by_text("A food of your own").click()
    page.get_by_label("None of these").check()
    check_page(page, "own-food")
    page.get_by_role("button", name="Save the food").click()
    check_page(page, "confirm")
    page.get_by_role("button", name="remove it").click()
    assert cookbook.get_recipe(live_server.kitchen, "green-eggs").profile.allergens == ["egg"]


def test_an_import_is_tried_then_run_and_the_recipes_leave_again(page, live_server, check_page):
    page.goto("/cookbook/import")
    page.get_by_label("The recipe's address").fill("ftp://nowhere.invalid/soup")
    page.locator("#import-url").click()
    page.get_by_role("link", name="Paste the recipe instead").click()
    page.get_by_label("The recipe", exact=True).fill(PASTED)
    page.locator("#try-text").click()
    expect(page.locator("#latest")).to_contain_text("nothing was stored")
    page.locator("#import-text").click()
    expect(page.get_by_role("link", name="Pea soup")).to_be_visible()
    check_page(page, "import")

    cookbook.add_recipe(live_server.kitchen, Recipe("Toast"))
    page.goto("/cookbook/export")
    check_page(page, "export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text().count('"@type":"Recipe"') == 2
