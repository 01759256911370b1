"""The way from sign-up to a ticked list, in Chromium."""

import datetime as dt
import re

import pytest
from playwright.sync_api import expect

from platewise.app.accounts import new_setup_secret
from platewise.app.cookbook import get_recipe
from platewise.app.household import get_household, save_member, today
from platewise.app.planning import current_plan, make_plan
from platewise.app.ratings import opinions
from platewise.app.shopping import shopping_list
from platewise.planning.household import Member
from platewise.web import cookies

on_a_phone = pytest.mark.parametrize("visitor_page", ["phone"], indirect=True)


def titles(page):
    return page.locator(".meal h2").all_text_contents()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def changing(page, click):
    """Click, and wait for the week that the server answers with."""
    page.evaluate("document.getElementById('week').dataset.old = ''")
    click()
    expect(page.locator("#week:not([data-old])")).to_be_visible()


def sheet_of(page, place, action):
    page.locator(".meal").nth(place).get_by_role("link", name=re.compile(f"^{action}")).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    return page.get_by_role("dialog")


def test_a_newcomer_gets_from_sign_up_to_a_ticked_list(visitor_page, live_server, check_page):
    page, kitchen = visitor_page, live_server.kitchen
    page.goto(f"/signup?invitation={new_setup_secret(kitchen.installation)}")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Email address").fill("ada@example.org")
    page.get_by_label("Password").fill("seven good dinners")
    button(page, "Create account").click()

    button(page, "Add a person").click()
    child = page.get_by_role("group", name="Person 2")
    child.get_by_label("Name").fill("Bo")
    child.get_by_label("Age").fill("7")
    child.get_by_text("Allergies and diet").click()
    child.get_by_label("Peanut").check()
    page.get_by_role("group", name="Monday to Friday").get_by_label("45 min").check()
    check_page(page, "welcome")
    child.get_by_label("Age").press("Enter")

    for number, stars in enumerate((5, 4, 1, None, 5, 3, 4, 2, 5, 4), 1):
        expect(page.get_by_text(f"{number} of 10")).to_be_visible()
        if number == 3:
            check_page(page, "welcome-taste")
        page.get_by_role("button", name=f"{stars} star" if stars else "Not sure").click()

    expect(page.locator(".meal")).to_have_count(7)
    household = get_household(kitchen)
    assert [(m.name, m.allergies) for m in household.members] == [("Ada", ()), ("Bo", ("peanut",))]
    assert household.settings.timezone and len(opinions(kitchen)) == 9
    for meal in current_plan(kitchen).days:
        assert "peanut" not in get_recipe(kitchen, meal.recipe_id).profile.allergens
        assert meal.minutes <= 45 or meal.date.weekday() > 4
    page.reload()
    check_page(page, "week")
    for view in "List", "Pie":
        page.get_by_role("link", name=view, exact=True).click()
        expect(page.locator(f".{view.lower()}-view .meal")).to_have_count(7)
        check_page(page, f"week-{view.lower()}")

    page.get_by_role("link", name="Shopping list").click()
    page.get_by_label("An item of your own").fill("coffee <b>")
    button(page, "Add").click()
    for place in 1, 2, 4:
        page.locator(".aisle:not(#unsent)").get_by_role("checkbox").nth(place).click()
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('operation'))")
    expect(page.locator("#count")).to_contain_text("3 of")
    expect(page.get_by_role("checkbox", name="coffee <b>")).to_have_count(1)
    assert sum(entry.ticked for entry in shopping_list(kitchen).entries) == 3
    page.reload()
    check_page(page, "shopping")


def test_a_week_is_changed_in_place(page, live_server, check_page):
    kitchen = live_server.kitchen
    page.goto("/week")
    check_page(page, "week-empty")
    button(page, "Plan my week").click()
    expect(page.locator(".meal")).to_have_count(7)
    first = titles(page)

    lock = page.locator(".meal").nth(1).get_by_role("button", name="Lock")
    changing(page, lock.click)
    expect(lock).to_be_focused()
    changing(page, button(page, "Roll again").click)
    rolled = titles(page)
    assert set(rolled) & set(first) == {first[1]}

    sheet = sheet_of(page, 0, "Swap")
    check_page(page, "swap")
    chosen = sheet.locator(".choice strong").nth(1).text_content()
    changing(page, sheet.locator(".choice").nth(1).click)
    assert titles(page) == [chosen, *rolled[1:]]
    expect(page.locator(".meal .swap").first).to_be_focused()

    handle, other = page.locator(".handle").first, page.locator(".meal").nth(1)
    changing(page, lambda: handle.drag_to(other, steps=4))
    assert titles(page)[:2] == [rolled[1], chosen]
    handle.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("trades places")
    changing(page, lambda: page.locator(".choice").first.press("Enter"))
    assert titles(page)[:2] == [chosen, rolled[1]]

    sheet = sheet_of(page, 2, "More")
    check_page(page, "meal")
    changing(page, button(sheet, f"{today(kitchen) + dt.timedelta(3):%A}").click)
    assert titles(page)[3] == rolled[2]
    changing(page, button(sheet_of(page, 0, "More"), "Cooked it").click)
    changing(page, button(sheet_of(page, 4, "More"), "Eat out").click)
    expect(page.get_by_role("link", name="Find a restaurant")).to_have_attribute(
        "href", re.compile("^/dining")
    )
    sheet_of(page, 1, "More").get_by_role("link", name="side").click()
    changing(page, page.locator(".choice:has(img)").first.click)
    expect(page.locator(".meal").nth(1).locator(".side")).to_be_visible()

    page.get_by_role("link", name="Priorities").click()
    page.get_by_label("Low cost").fill("4")
    page.get_by_label("Foods to use up").fill("spinich")
    button(page, "Rebalance the week").click()
    expect(page.get_by_role("dialog")).to_contain_text("Did you mean 'spinach'?")
    page.problems.clear()
    page.get_by_label("Foods to use up").fill("spinach")
    check_page(page, "priorities")
    changing(page, button(page, "Rebalance the week").click)
    assert current_plan(kitchen).request.use_up == ("spinach",)
    assert get_household(kitchen).settings.weights == {"cost": 0.7}

    changing(page, button(sheet_of(page, 5, "More"), "Skip it").click)
    save_member(kitchen, Member("Cy", diets=("vegan",), allergies=("gluten", "soy")))
    changing(page, button(page, "4 stars").click)
    expect(page.get_by_role("list", name="Warnings")).to_contain_text("Not for Cy")
    plan = current_plan(kitchen)
    assert (plan.rating, plan.days[0].state, plan.days[5].state) == (4, "cooked", "skipped")
    check_page(page, "week-changed")


@on_a_phone
def test_the_pages_around_the_week_work(page, live_server, check_page):
    page.goto("/settings/household")
    page.get_by_role("link", name="Add a person").click()
    page.get_by_label("Name").fill("Bo")
    page.get_by_label("Fish").check()
    page.get_by_label("Thursday").uncheck()
    check_page(page, "member")
    button(page, "Save").click()
    page.get_by_label("Rules for a week").fill("fish at least twice")
    button(page, "Save the limits").click()
    expect(page.locator(".toast")).to_have_text("Saved.")
    check_page(page, "household")

    page.goto("/week/new")
    button(page, "Plan it").click()
    expect(page.get_by_role("alert")).to_contain_text("no fish for Bo")
    page.problems.clear()
    check_page(page, "new-clash")
    page.get_by_role("link", name="See what can be planned").click()
    page.get_by_role("link", name="is not a main dish").click()
    expect(page.locator("#held")).to_be_visible()
    check_page(page, "plannable")
    page.goto("/settings/household")
    page.get_by_label("Rules for a week").fill("")
    button(page, "Save the limits").click()
    expect(page.locator(".toast")).to_have_text("Saved.")

    page.goto("/week/new")
    button(page, "Show me three to choose from").click()
    expect(button(page, "Take choice 3")).to_be_visible()
    check_page(page, "choices")
    second = page.locator("form.card").nth(1).locator("strong").all_text_contents()
    button(page, "Take choice 2").click()
    expect(page.locator(".meal h2")).to_have_text(
        [t.replace("Not at home", "Nobody is home") for t in second]
    )

    page.goto("/shopping/pantry")
    page.get_by_label("What do you have at home?").fill("500 g rice")
    button(page, "Add").click()
    expect(page.locator("#pantry li")).to_contain_text("500 g")
    check_page(page, "pantry")
    page.goto("/shopping/prices?q=cheddar")
    page.locator("#price-1").fill("12.5")
    page.locator("#price-1").press("Enter")
    expect(page.locator(".price").first).to_contain_text("yours")
    check_page(page, "prices")
    page.goto("/settings/calendar")
    button(page, "Make a link").click()
    assert "BEGIN:VEVENT" in page.request.get(page.get_by_label("Your link").input_value()).text()
    check_page(page, "calendar")
    page.goto("/week/past")
    check_page(page, "past")
    recipe = next(meal for meal in current_plan(live_server.kitchen).days if meal.recipe_id)
    page.goto(f"/week/add?recipe={recipe.recipe_id}")
    check_page(page, "add")
    page.locator(".choice").last.click()
    expect(page.locator(".meal h2")).to_have_text([recipe.title])


@on_a_phone
def test_a_finger_drags_a_meal_by_its_handle(page, live_server):
    before = [meal.title for meal in make_plan(live_server.kitchen, save=True).days]
    page.goto("/week")
    start, end = (page.locator(".handle").nth(place).bounding_box() for place in (0, 3))
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    for kind, box, shift in ("Start", start, 20), ("Move", end, 30), ("Move", end, 20), ("End", None, 0):
        points = [{"x": box["x"] + shift, "y": box["y"] + shift}] if box else []
        device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    expect(page.locator(".meal h2")).to_have_text([before[3], *before[1:3], before[0], *before[4:]])
    expect(page.get_by_role("dialog")).to_be_hidden()


@on_a_phone
def test_the_week_and_the_list_work_without_scripts(page, browser, live_server):
    session = [cookie for cookie in page.context.cookies() if cookie["name"] == cookies.SESSION]
    with browser.new_context(base_url=live_server.url, java_script_enabled=False) as context:
        context.add_cookies(session)
        plain = context.new_page()
        plain.goto("/week")
        button(plain, "Plan my week").click()
        plain.locator(".swap").first.click()
        chosen = plain.locator(".choice strong").first.text_content()
        plain.locator(".choice").first.click()
        expect(plain.locator(".meal h2").first).to_have_text(chosen)

        plain.get_by_role("link", name="Shopping list").click()
        plain.get_by_role("checkbox").first.click()
        expect(plain.get_by_role("checkbox").first).to_be_checked()


@on_a_phone
def test_a_roll_can_be_undone(page, live_server, check_page):
    make_plan(live_server.kitchen, save=True)
    page.goto("/week")
    before = titles(page)
    changing(page, button(page, "Roll again").click)
    check_page(page, "week-rolled")
    changing(page, button(page, "Undo").click)

    assert titles(page) == before
    expect(button(page, "Undo")).to_have_count(0)
