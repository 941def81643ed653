"""If one of these fails on purpose, raise BEHAVIOR and run `make golden`."""

import hashlib
import json
from dataclasses import dataclass, fields, replace

import pytest

from ludosim import Rules
from ludosim.engine import play
from ludosim.engine.job import Job
from ludosim.players.roster import Roster
from ludosim.players.weights import scale
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import with_changes
from ludosim.rules.settings import NEUTRAL
from ludosim.rules.table import Table
from ludosim.runs.digest import digest_of
from ludosim.studies import bench
from ludosim.studies.bench import signed_bytes
from tests.goldens import FOLDER, GAMES, PINNED, golden_game, golden_signature
from tests.tables import job_for


@pytest.mark.parametrize("name", GAMES)
def test_the_golden_game_is_played_as_stored(name):
    assert golden_game(name) == (FOLDER / f"{name}.txt").read_text("utf-8")


def test_the_signature_is_as_stored():
    assert golden_signature() == (FOLDER / "signature.txt").read_text("utf-8")


def test_a_new_preset_or_record_row_leaves_the_signature_alone(monkeypatch):
    monkeypatch.setitem(presets(), "dummy", presets()["parchis"])
    monkeypatch.setattr(bench, "RULES", (*bench.RULES, "dummy"))
    monkeypatch.setattr(play, "RECORD_ROWS", play.RECORD_ROWS + 1)
    assert golden_signature() == (FOLDER / "signature.txt").read_text("utf-8")


def test_a_new_setting_or_field_of_a_job_is_in_the_digest_unless_it_is_neutral(monkeypatch):
    @dataclass(frozen=True)
    class LaterJob(Job):
        dummy: int = 0

    job = job_for("parchis")
    before, later = digest_of(job), LaterJob(**{field.name: getattr(job, field.name) for field in fields(job)})
    assert digest_of(later) == before != digest_of(replace(later, dummy=1))
    monkeypatch.setattr(Rules, "dummy", 7, raising=False)
    for neutral in 7, 8:
        monkeypatch.setitem(NEUTRAL, "dummy", neutral)
        assert (digest_of(job) == before) == (neutral == 7)


def test_random_tables_keep_the_games_and_digests_of_the_first_release():
    """The file was written by release 1.0.0. Never write it again."""
    for line in (FOLDER / "released.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        written = Rules(case["rules"])
        played = with_changes(written, {"overshoot": "forbidden"}) if written.finish == "home_stretch" else written
        table = Table(played, seats=case["seats"])
        minds = [
            each if isinstance(each, dict) else Roster(pinned={"expert": PINNED[written.preset]}).written(each, table)
            for each in case["strategies"]
        ]
        players = tuple(scale(minds[player % len(minds)], table.rules) for player in range(table.players))
        job = Job(table, players, len(minds) > 1, case["seed"])
        assert digest_of(job) == case["digest"] or table.rules != written, case
        assert table.rules == written or digest_of(replace(job, table=table.with_rules(written))) != case["digest"]
        assert hashlib.sha256(signed_bytes(job, 200)).hexdigest()[:16] == case["records"], case
