"""Accounts, settings, the API reference and study mode, in Chromium."""

from playwright.sync_api import expect

from platewise.app import accounts, accounts_owner

PASSWORD = "correct horse battery"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sign_up(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Email address").fill(f"{name.lower()}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create account")


def test_from_the_setup_link_to_a_shared_household_and_out_again(visitor_page, live_server, check_page):
    page = visitor_page
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    check_page(page, "front")
    page.goto("/signup?invitation=" + accounts.new_setup_secret(live_server.kitchen.installation))
    check_page(page, "signup")
    sign_up(page, "Ada")
    page.wait_for_url("**/welcome**")

    page.goto("/settings/sharing")
    page.get_by_label("What will use it?").fill("Kitchen display")
    press(page, "Make a token")
    assert page.get_by_label("Your new token").input_value().startswith("pw_")
    page.get_by_label("Invite somebody").fill("Bo")
    press(page, "Make an invitation")
    invitation = page.get_by_label("Send them this link").input_value()
    check_page(page, "settings-sharing")
    press(page, "Log out")
    expect(page.get_by_text("You are logged out.")).to_be_visible()

    page.goto(invitation)
    sign_up(page, "Bo")
    page.goto("/settings")
    page.get_by_label("Dark").check()
    press(page, "Save")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    press(page, "Log out")

    page.goto("/settings/installation")
    check_page(page, "login")
    page.get_by_label("Email address").fill("ada@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    page.get_by_label("Manage Bo").click()
    press(page, "Make a reset link")
    assert "/reset?secret=" in page.get_by_label("Reset link for Bo").input_value()
    check_page(page, "settings-installation")
    page.get_by_label("Manage Bo").click()
    press(page, "Delete account")
    expect(page.get_by_text("bo@example.org")).to_have_count(0)

    page.goto("/settings")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert download.value.suggested_filename == "platewise-data.zip"
    page.get_by_text("Delete my account").click()
    check_page(page, "settings-account")
    page.get_by_label("Type your email address").fill("ada@example.org")
    page.locator("#delete-password").fill(PASSWORD)
    press(page, "Delete for good")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()

    page.goto("/reference")
    page.get_by_text("/api/service/recommendations", exact=True).click()
    expect(page.get_by_text("0 ranks by taste alone").first).to_be_attached()
    check_page(page, "reference")


def test_a_study_is_set_up_taken_and_read(page, live_server, check_page):
    accounts_owner.change_options(live_server.kitchen.installation, study_mode=True)
    page.goto("/studies")
    page.get_by_role("link", name="New study").click()
    page.get_by_label("Title", exact=True).fill("Three ways to see a week")
    page.get_by_label("Weeks to rate in each layout").fill("1")
    check_page(page, "study-design")
    press(page, "Save the study")
    press(page, "Open the study")
    link = page.get_by_label("Participants' link").input_value()
    results, login = page.url, page.context.cookies()

    page.context.clear_cookies()
    page.goto(link)
    press(page, "Take part")
    check_page(page, "study-persona")
    press(page, "Begin")
    layouts = []
    for number in range(3):
        layouts.append(page.locator("[class$=-view]").get_attribute("class"))
        if number == 0:
            check_page(page, "study-bundle")
        page.get_by_role("radio", name="3").check()
        press(page, "Next")
        expect(page.get_by_role("radio", name="Strongly agree")).to_have_count(3)
        for choice in page.get_by_role("radio", name="Strongly agree").all():
            choice.check()
        if number == 0:
            check_page(page, "study-questions")
        press(page, "Next")
    page.get_by_role("radio", name="Pie").check()
    press(page, "Finish")
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    assert sorted(layouts) == ["grid-view", "list-view", "pie-view"]

    page.context.add_cookies(login)
    page.goto(results)
    expect(page.get_by_text("Favourite: grid 0, list 0, pie 1.")).to_be_visible()
    check_page(page, "study-results")
