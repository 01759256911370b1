"""Draw the installed app's icons from the logo. Needs Playwright, and `chromium` on PATH."""

import shutil

from playwright.sync_api import sync_playwright

from platewise.web.rendering import STATIC

# Phones crop an icon to a shape of their own, so the logo's green fills the square.
PAGE = '<body style="margin:0;padding:3vw;background:#2f6b4a"><style>svg{display:block}</style>'

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for side in 192, 512:
        page = browser.new_page(viewport={"width": side, "height": side})
        page.set_content(PAGE + (STATIC / "logo.svg").read_text())
        page.screenshot(path=STATIC / f"icon-{side}.png")
