"""The manual is true: its examples run, and its tables match the code."""

import json
import re
import shlex
import shutil

import pytest

from ludosim import limits
from ludosim.analysis.metrics import METRICS
from ludosim.config.keys import RUN_KEYS, SECTIONS, TABLE_KEYS
from ludosim.config.load import load_experiment
from ludosim.players.features import FEATURES
from ludosim.rules.fields import named_values
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import Rules, changes_from
from ludosim.rules.settings import SETTINGS, Settings, written
from tests.tables import ROOT

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
LIMITS = {
    "A file's bytes": "FILE_BYTES",
    "Levels": "NESTING",
    "Values": "VALUES",
    "Variants": "VARIANTS",
    "Strategies": "STRATEGIES",
    "Games for each": "GAMES",
    "A seed": "SEED",
    "A name": "NAME_CHARACTERS",
    "Those of a variant": "SWEPT_NAME_CHARACTERS",
    "Bytes in a line": "BATCH_LINE_BYTES",
    "Games in a `Batch`": "BATCH_GAMES",
    "Threads": "THREADS",
    "Games of `practice`": "MOST_PRACTICE",
    "Rows of a log": "LOG_ROWS",
    "Bytes of a log": "LOG_BYTES",
}
SIMULATING = ("run", "compare", "effects", "tournament")


def text_of(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return [page for page in PAGES if blocks(page, language) and page != "play.md"]


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in blocks(page, "python"):
        exec(code, {})


@pytest.mark.parametrize("page", pages_with("yaml"))
def test_configs_are_valid(page, config):
    for text in blocks(page, "yaml"):
        assert load_experiment(config(text)).warnings == []


@pytest.mark.parametrize("page", pages_with("sh"))
def test_commands_run_with_fewer_games(page, cli):
    shutil.copytree(ROOT / "configs", "configs")
    for line in re.split(r"\n|&&", "".join(blocks(page, "sh")).strip()):
        program, *arguments = shlex.split(line, comments=True)
        smaller = ["--games", "1000"] * (arguments[0] in (*SIMULATING, "tune"))
        smaller += ["--no-report"] * (arguments[0] in SIMULATING)
        smaller += ["--set", "cross_check=none"] * (arguments[0] == "effects")  # a dozen tables for each of many rules
        assert (program, cli(*arguments, *smaller).status) == ("ludosim", 0), line


def test_the_answers_shown_to_app_makers_are_the_real_ones(cli, config):
    page = "testing-your-app.md"
    assert cli(*blocks(page, "sh")[0].split()[1:]).out == blocks(page, "text")[0]
    question, answer = blocks(page, "json")
    assert cli("moves", "--batch", config(question)).json == json.loads(answer)
    asked = [
        cli("moves", *line.split(), "--json").json for line in re.findall(r"\| `ludosim moves (.*?)`", text_of(page))
    ]
    assert [[(move["to"], move["captures"]) for move in each["moves"]] for each in asked] == [
        [(9, 0)],
        [],
        [],
        [(52, 0)],
    ]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]+)#?([^)"]*)', text_of(page)):
        path = PAGES[page].parent / target
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def row_of_the_rules_page(name):
    (row,) = re.findall(rf"^\| `{name}` \| (.*) \|$", text_of("rules.md"), re.MULTILINE)
    return row.split(" | ")


@pytest.mark.parametrize("key", SETTINGS)
def test_the_rules_page_has_each_settings_meaning_and_its_value_in_ludo(key):
    in_ludo, values, meaning = row_of_the_rules_page(key)
    assert in_ludo == written(presets()["ludo"].settings[key])
    assert [value for value in named_values(Settings, key) if f"`{value}`" not in values] == []
    assert Settings.model_fields[key].description in meaning


@pytest.mark.parametrize("name", presets())
def test_the_rules_page_has_each_preset_as_its_changes_from_another(name):
    about, changes, picture = row_of_the_rules_page(name)
    described = Rules(":".join(re.findall("`(.*?)`", changes)) or "ludo")
    assert (about, changes_from(described, Rules(name))) == (presets()[name].about, {})
    assert described.preset != name or name == "ludo"
    assert f"images/{name}.svg" in picture


def test_every_metric_feature_key_and_limit_is_documented():
    for name, metric in METRICS.items():
        assert f"| `{name}`{' *' * metric.sampled} | {metric.definition} |" in text_of("measures.md")
    for name, feature in FEATURES.items():
        assert f"| `{name}` | {feature.most} | {feature.meaning} |" in text_of("strategies.md")
    for key in *RUN_KEYS, *TABLE_KEYS, *SECTIONS:
        assert f"| `{key}` |" in text_of("config.md")


def test_each_limit_is_stated_beside_its_name():
    stated = re.findall(r"^\| (.*) \| ([\d,]+) \|$", text_of("config.md").partition("## Limits")[2], re.MULTILINE)
    named = {LIMITS[next(start for start in LIMITS if what.startswith(start))]: most for what, most in stated}
    assert named == {
        name: f"{value:,}" for name, value in vars(limits).items() if name.isupper() and "LEAST" not in name
    }
