"""`init --ask`, `rules --settings`, and rules that are read back in words."""

import random
from pathlib import Path

import pytest

from ludosim import Rules
from ludosim.cli.loading import Overrides
from ludosim.config.load import load_experiment
from ludosim.rules.settings import SETTINGS


def answer_with(pick, cli, monkeypatch, file="config.yaml"):
    monkeypatch.setattr("ludosim.cli.starter.has_terminal", lambda: True)
    monkeypatch.setattr("ludosim.cli.interview._ask", lambda _, question, offers, likeliest: pick(offers, likeliest))
    monkeypatch.setattr("ludosim.cli.interview.answer", lambda _: None)
    assert "Your rules are" in cli("init", file, "--ask").out
    return load_experiment(Path(file))


@pytest.mark.parametrize(
    "preset, said",
    [
        ("ludo-british", []),
        ("ludo-indian", ["The same", "A 6, a capture, or", "The turn ends", "Yes, and then", "The start squares, and"]),
        ("ludo-german", ["40,"]),
        ("parchis", ["68,"]),
    ],
)
def test_everyday_answers_arrive_at_a_preset(cli, monkeypatch, preset, said):
    def pick(offers, likeliest):
        return next((at for at, offer in enumerate(offers) if offer.startswith(tuple(said))), likeliest)

    assert answer_with(pick, cli, monkeypatch).experiment.variants[0].rules == Rules(preset)


@pytest.mark.parametrize("seed", range(8))
def test_any_answers_give_a_clean_config(cli, monkeypatch, seed):
    rng = random.Random(seed)
    assert answer_with(lambda offers, _: rng.randrange(len(offers)), cli, monkeypatch).warnings == []


def test_a_house_rule_is_compared_and_then_offered_as_a_page_and_a_game(cli, monkeypatch):
    said, pages, games = ("Two", "2 pieces each", "Yes, with the house rule"), [], []

    def ask(_, question, offers, likeliest):
        return next((at for at, offer in enumerate(offers) if offer in said and "dice" not in question), likeliest)

    monkeypatch.setattr("ludosim.cli.starter.has_terminal", lambda: True)
    monkeypatch.setattr("ludosim.cli.interview._ask", ask)
    monkeypatch.setattr("ludosim.cli.interview.Overrides", lambda: Overrides(games="500", changes=["measures=basic"]))
    monkeypatch.setattr("webbrowser.open", lambda page: not pages.append(page))
    monkeypatch.setattr("ludosim.tui.play.play", lambda wishes: games.append((wishes.rules, wishes.players)) or "")
    assert "2 pieces each" in cli("init", "--ask").prose.partition("Wrote")[2]
    assert pages == [Path("reports/config/report.html").resolve().as_uri()]
    assert games == [(Rules("ludo-british", pieces=2), 2)]


def test_with_no_terminal_it_says_so(cli):
    done = cli("init", "--ask")
    assert done.status == 2 and "needs a terminal" in done.err and not Path("config.yaml").exists()


def test_every_setting_is_listed_with_its_other_values(cli):
    assert [row["setting"] for row in cli("rules", "--settings", "--json").json] == list(SETTINGS)
    assert "capture_bonus: 20 (A bonus of 20 squares" in cli("rules", "parchis", "--settings").prose


def test_check_reads_the_rules_back_in_words(cli, config):
    told = cli("run", config("variants: {ours: {}, two: {dice: 2}}"), "--check").prose
    assert "Roll one die" in told and "In two - Roll two dice" in told
