"""The page in a real browser. `make test-browser` runs these."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.report.test_report import NASTY

pytestmark = pytest.mark.browser
PHONE = {"width": 360, "height": 740}


@pytest.fixture
def page():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    assert chromium, "put chromium on PATH, or its path in CHROMIUM"
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet).new_page(viewport=PHONE)


@pytest.mark.parametrize(
    "command, text",
    [
        (
            "run",
            f"name: {'x' * 150}\nrules: {{arms: 8}}\nvariants: {{'{NASTY}': {{}}, {'飛行棋' * 40}: {{players: 2}}}}",
        ),
        ("run", f"name: '{NASTY}'\nsweep: {{home_bonus: [0, 5, 10, 20], dice: [1, 2], pieces: [2, 3]}}"),
        ("tournament", f"strategies: {{'{NASTY}': {{capture: 1}}}}"),
    ],
    ids=["names", "sweep", "tournament"],
)
def test_no_error_no_request_and_no_sideways_scroll(cli, config, page, command, text):
    assert cli(command, config(text), "--games", 300, "--out", "x").status == 0
    address, errors, requests = Path("x/report.html").resolve().as_uri(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")

    assert NASTY in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate("document.images.length > 0 && [...document.images].every(image => image.naturalWidth > 0)")

    table = page.locator("table").first
    for descending in False, True:
        table.locator("th").last.click()
        shown = [float(cell.get_attribute("data-order")) for cell in table.locator("td:last-child").all()]
        assert shown == sorted(shown, reverse=descending)
    assert errors == []
    assert [url for url in requests if not url.startswith("data:")] == [address]


def test_a_long_report_unfolds_for_print_and_folds_again(cli, config, page):
    cli("run", config(f"measures: basic\nsweep: {{home_bonus: {list(range(12))}}}"), "--games", 100, "--out", "x")
    page.goto(Path("x/report.html").resolve().as_uri())
    hidden = "[...document.querySelectorAll('table, .changes')].filter(part => !part.checkVisibility()).length"
    folded = page.evaluate(hidden)
    page.evaluate(f"addEventListener('beforeprint', () => window.hiddenInPrint = {hidden})")
    page.pdf()
    assert folded > 11 and page.evaluate("window.hiddenInPrint") == 0
    assert page.evaluate(hidden) == folded
