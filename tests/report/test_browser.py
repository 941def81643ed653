"""The page in a real browser. `make test-browser` runs these."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.report.test_report import NASTY
from tests.tables import ROOT

pytestmark = pytest.mark.browser
UNLEARNED = "\nskill: {player: mixed, against: random}\ncross_check: none"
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
    assert cli(command, config(text + UNLEARNED), "--games", 300, "--out", "x").status == 0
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
        table.locator("thead th").last.click()
        shown = [float(cell.get_attribute("data-order")) for cell in table.locator("td:last-child").all()]
        assert shown == sorted(shown, reverse=descending)
    assert errors == []
    assert [url for url in requests if not url.startswith("data:")] == [address]


@pytest.mark.parametrize(
    "variants",
    [
        "variants: [ludo-28, ludo-28:dice=2]",
        "rules: ludo-28\nsweep: {home_bonus: [0, 5, 10, 15, 20]}",
        f"rules: ludo-28\nsweep: {{home_bonus: {list(range(10))}, capture_bonus: {list(range(10))}}}",
    ],
    ids=["2", "5", "100"],
)
def test_the_verdict_is_followed_by_a_figure_on_the_first_screen_and_then_by_the_scorecard(cli, config, page, variants):
    goals = "goals: {minutes: at most 24, captures: at least 4}"
    cli("run", config(f"question: Is '{NASTY}' short?\n{goals}\n{variants}{UNLEARNED}"), "--games", 300, "--out", "x")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(Path("x/report.html").resolve().as_uri())
    verdict, figure, card = (page.locator(part).first.bounding_box() for part in ("#verdict", "img", ".scorecard"))
    assert verdict["y"] < figure["y"] < min(card["y"], 500) and figure["width"] > 0.8 * card["width"]
    assert NASTY in page.inner_text("h1") and "with seed 0" in page.inner_text("footer")


def test_a_run_of_five_variants_has_at_most_500_words_before_a_fold_is_opened(cli, page):
    shutil.copytree(ROOT / "reports/example", "x")
    assert cli("report", "x").status == 0
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(Path("x/report.html").resolve().as_uri())
    assert page.locator(".scorecard tbody tr").count() == 5 and len(page.inner_text("body").split()) <= 500


def test_the_scorecard_filters_by_keyboard_and_reads_without_scripts(cli, config, page):
    text = "measures: basic\ngoals: {minutes: at most 25}\nsweep: {pieces: [1, 4], home_bonus: [0, 1, 2, 3, 4, 5, 11]}"
    rows = cli("run", config(text), "--games", 300, "--out", "x", "--json").json
    address, shown = Path("x/report.html").resolve().as_uri(), ".scorecard tbody tr:visible"
    page.goto(address)
    page.keyboard.press("Tab")
    page.keyboard.type("home_bonus=1")
    assert page.locator(shown).count() == 2 and page.inner_text("#count") == "2 of 14"
    page.fill("#filter", "")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert page.locator(shown).count() == sum(row.get("goal") == "met" for row in rows) == 7

    plain = page.context.browser.new_page(java_script_enabled=False)
    plain.goto(address)
    assert plain.locator(shown).count() == 14 and not plain.is_visible("#filter")
    assert plain.locator("td .detail:visible").count() == 0
    plain.check("#intervals")
    assert " to " in plain.locator("td .detail:visible").first.inner_text()


def test_a_reports_rules_unfold_for_print_and_fold_again(cli, config, page):
    cli("run", config(f"measures: basic\nsweep: {{home_bonus: {list(range(12))}}}"), "--games", 100, "--out", "x")
    page.goto(Path("x/report.html").resolve().as_uri())
    hidden = "[...document.querySelectorAll('#rules ul')].filter(part => !part.checkVisibility()).length"
    folded = page.evaluate(hidden)
    page.evaluate(f"addEventListener('beforeprint', () => window.hiddenInPrint = {hidden})")
    page.pdf()
    assert folded == 11 and page.evaluate("window.hiddenInPrint") == 0
    assert page.evaluate(hidden) == folded


MODES = (
    "measures: all\nskill: {player: mixed, against: [fast, random]}\ncross_check: none\nrules: ludo-28\nvariants:\n"
    "  Classic 2p: {players: 2}\n  Classic 4p: {}\n"
    "  Quick 2p: {players: 2, pieces_to_win: 1, goals: {minutes_p90: at most 9}}\n"
    "  Points 4p: {rounds: 15, places: all, handicap: {pieces_out: 1}, goals: {minutes_p90: at most 12}}\n"
)
CLIPPED = """[...document.querySelectorAll('th, td')].filter(cell => cell.checkVisibility() && (
    cell.getBoundingClientRect().right > cell.closest('.grid').getBoundingClientRect().right + 1
    || cell.scrollWidth > cell.clientWidth + 1)).map(cell => cell.textContent)"""


def test_a_report_of_several_baselines_names_each_new_mode_beside_its_own(cli, config, page):
    cli("run", config(MODES), "--games", 1000, "--out", "x")
    page.goto(Path("x/report.html").resolve().as_uri())
    assert "“Quick 2p” and “Points 4p” meet their goals" in page.inner_text("#verdict")
    tags = page.locator(".scorecard tbody th").all_inner_texts()
    assert {"Quick 2p against Classic 2p", "Points 4p against Classic 4p", "Classic 2p baseline"} <= set(tags)
    assert "All else is as in “Classic 4p”" in page.text_content("#rules")


@pytest.mark.parametrize(
    "command, text",
    [
        ("run", MODES),
        ("design", "rules: ludo-28\nskill: none\ncross_check: none\nsearch: {pieces: [2, 3], dice: [2]}\n"
         "goals: {minutes_p90: at most 20, first_player_edge: -30% to 30%, "
         "first_entry_turns_p99: at most 40, captures: maximize}"),
    ],
    ids=["run", "design"],
)  # fmt: skip
def test_no_column_is_clipped_or_repeated_at_any_width(cli, config, page, command, text):
    assert cli(command, config(text), "--games", 300 if command == "run" else "40k", "--out", "x").status == 0
    page.goto(Path("x/report.html").resolve().as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    heads = page.locator(".scorecard thead button").all_inner_texts()
    assert ("First mover wins" in heads) != ("Gain from moving first" in heads)
    for intervals in False, True:
        page.set_checked("#intervals", intervals)
        for width in range(360, 1401, 40):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(CLIPPED) == [] and page.evaluate("document.documentElement.scrollWidth") <= width
