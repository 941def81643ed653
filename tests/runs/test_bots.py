import sys
from dataclasses import replace

import numpy as np
import pytest

import ludosim
from ludosim import InputError
from ludosim.runs.bots import WithBots
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from tests.engine.test_bots import PARCHIS, Bot

RULES = "ludo:must_move=true"
CONFIG = {"rules": RULES, "games": 1200, "players": ["mine", "random", "random", "random"], "measures": "basic"}
BOTS = """
import numpy as np
from neighbor import SIGN

print("loading")

def leader(decisions):
    print("thinking")
    return np.where(decisions.legal, SIGN * decisions.origin, -999).argmax(axis=1)

def broken(decisions):
    return helper()

def helper():
    return 1 / 0
"""


def leader(decisions):
    return np.where(decisions.legal, decisions.origin.astype(int), -1).argmax(axis=1)


def laggard(decisions):
    return np.where(decisions.legal, decisions.origin, 999).argmin(axis=1)


def never(decisions):
    raise AssertionError("asked")


def wins(results):
    return results.summary.filter(metric="win_by_strategy", of="mine")["value"].item()


@pytest.fixture
def bot_file(config, monkeypatch):
    monkeypatch.setattr("sys.path", [*sys.path])
    config("SIGN = 1", "neighbor.py")
    return config(BOTS, "my bots.py")


def test_a_bot_gets_rotation_pairs_and_goals():
    config = CONFIG | {
        "variants": {"a": {}, "b": {"home_bonus": 10}},
        "goals": {"win_by_strategy.mine": "at least 25%"},
    }
    rows = ludosim.run(config | {"measures": "all", "games": 600}, bots={"mine": leader}).summary
    own = rows.filter(metric="win_by_strategy", of="mine")
    assert own["goal"].to_list() == ["met", "met"] and own["diff"][1] is not None
    assert rows.filter(metric="win_by_seat")["value"].max() < 0.35


def test_stored_games_count_only_when_the_user_vouches_for_the_bot(tmp_path):
    def run(function, **options):
        return wins(ludosim.run(CONFIG, out=tmp_path, report=False, bots={"mine": function}, **options))

    first, second = run(leader), run(laggard)
    assert first > 0.25 > second
    assert run(never, same_bots=True) == second == wins(ludosim.load(tmp_path))


def test_what_was_played_stays_when_a_bot_fails(tmp_path):
    def tiring(decisions):
        assert decisions.game.max() < 1024
        return leader(decisions)

    def resuming(decisions):
        assert decisions.game.min() >= 1024
        return leader(decisions)

    with pytest.raises(InputError, match=r"The bot mine raised AssertionError.* in game 1\d\d\d,"):
        ludosim.run(CONFIG, out=tmp_path, report=False, bots={"mine": tiring})
    resumed = ludosim.run(CONFIG, out=tmp_path, report=False, bots={"mine": resuming}, same_bots=True)
    assert resumed.summary.equals(ludosim.run(CONFIG, bots={"mine": leader}).summary)


def test_a_bot_with_a_seeded_generator_repeats_its_games_on_any_threads():
    def run(threads):
        rng = np.random.default_rng(0)
        bots = {"mine": lambda decisions: (rng.random(decisions.legal.shape) + decisions.legal).argmax(axis=1)}
        return ludosim.run(CONFIG | {"games": 3000}, bots=bots, threads=threads).summary

    assert run(1).equals(run(2))


def test_a_bots_games_never_go_to_the_workers():
    class Cluster:
        chunk_seconds, threads = 1, 0

        def expect(self, jobs):
            pass

    job = replace(PARCHIS, players=(Bot("bot", function=leader),) * 4)
    (tally,) = tally_jobs([job], 700, WithBots(Cluster(), Observer()), Observer())
    assert tally.total("games") == 700


@pytest.mark.parametrize(
    ("config", "bots", "words"),
    [
        (CONFIG, None, "names mine, which is no strategy"),
        (CONFIG, [leader], "bots must be a dict"),
        (CONFIG, {"mine": "leader"}, "must be a function"),
        (CONFIG, {"mine": leader, "spare": leader}, "The bot spare has no seat"),
        ({}, {"Mixed": leader}, "has the name of a strategy"),
        ({"strategies": {"mine": {"capture": 1}}}, {"mine": leader}, "has the name of a strategy"),
    ],
)
def test_bad_bots_are_refused_before_any_play(config, bots, words):
    with pytest.raises(InputError, match=words):
        ludosim.run(config, bots=bots)


def test_the_command_plays_a_bot_from_a_file_and_keeps_its_json_clean(cli, bot_file, tmp_path):
    flags = (
        "--games",
        1200,
        "--players",
        "mine,random,random,random",
        "--set",
        "measures=basic",
        "--out",
        tmp_path / "o",
    )
    done = cli("compare", RULES, "--bot", f"mine={bot_file}:leader", *flags, "--json", "--no-report")
    (row,) = (row for row in done.json if (row["metric"], row["of"]) == ("win_by_strategy", "mine"))
    assert row["value"] == pytest.approx(wins(ludosim.run(CONFIG, bots={"mine": leader}))) and "thinking" in done.err

    stored = tmp_path / "o" / "config.yaml"
    assert "my bots" not in stored.read_text() and "is a bot" in stored.read_text()
    assert "no strategy" in cli("run", stored).err
    assert "cannot be replayed" in cli("replay", tmp_path / "o", "--game", 0).err
    again = cli("run", stored, "--bot", f"mine={bot_file}:broken", "--same-bots", *flags[-2:], "--json", "--no-report")
    assert again.out == done.out


@pytest.mark.filterwarnings("ignore:.*was tuned for")
def test_a_tournament_takes_bots_and_gives_the_rows_of_the_command(cli, bot_file):
    done = cli("tournament", "parchis", "--bot", f"{bot_file}:leader", "--games", 32, "--json", "--no-report")
    rows = ludosim.tournament({"rules": "parchis", "games": 32}, bots={"leader": leader})
    assert rows == done.json and {"leader", "mixed"} < {row["strategy"] for row in rows}


def test_tune_gives_what_the_command_prints(cli, tmp_path, monkeypatch):
    done = cli("tune", "ludo-28", "--games", 2000, "--against", "fast", "--json")
    assert ludosim.tune({"rules": "ludo-28", "games": 2000}, against="fast", out=tmp_path / "t") == done.json
    assert (tmp_path / "t" / "tuned.yaml").exists()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("mine={file}:broken", "raised ZeroDivisionError (division by zero) in {file}, line 15, in game"),
        ("mine={file}:leadr", "has no function leadr. Did you mean leader?"),
        ("mine=nowhere.py:leader", "there is no Python file nowhere.py"),
        ("mine", "Write NAME=FILE.py:FUNCTION"),
        ("mine={bad}:leader", "loading it raised SyntaxError"),
    ],
)
def test_the_command_names_what_is_wrong_with_a_bot(cli, bot_file, config, typed, words):
    paths = {"file": bot_file, "bad": config("def leader(:", "bad.py")}
    done = cli("compare", "ludo", "--bot", typed.format(**paths), "--strategy", "mine", "--games", 10, "--no-report")
    assert done.status == 2 and words.format(**paths) in done.err and "Traceback" not in done.err
