"""A run's folder: the same bytes whatever happened before, and nothing lost."""

import errno
import json
import shutil
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import polars as pl
import pytest

import ludosim
from ludosim.analysis.estimates import games_to_show
from ludosim.config.writer import config_text
from ludosim.runs import dispatch, store
from ludosim.runs.folder import locked
from ludosim.runs.manifest import FORMAT, read_manifest
from ludosim.runs.observer import Observer
from ludosim.runs.outcome import load_outcome
from tests.tables import ROOT

CONFIG = (
    "name: x\ngames: 30000\nrules: ludo-28\nplayers: [fast, random]\ncross_check: none\n"
    "skill: {player: mixed, against: [random, fast]}\nvariants: {a: {}, b: {dice: 2}}\n"
)
FOLDER = Path("reports/x")
STORED = ROOT / "tests" / "runs" / "format-1"


@pytest.fixture
def run(cli, config):
    path = config(CONFIG)
    return lambda *flags: cli("run", path, "--no-report", "--json", *flags)


@pytest.fixture
def played(monkeypatch):
    """The number of games in each chunk that is played from now on."""
    sizes, play_chunk = [], ludosim.runs.chunk.play_chunk
    monkeypatch.setattr(
        "ludosim.runs.chunk.play_chunk", lambda chunk, brake: sizes.append(len(chunk.games)) or play_chunk(chunk, brake)
    )
    return sizes


def data_files():
    return sorted(FOLDER.glob("data/*/*.parquet"))


def test_what_a_run_writes(run):
    printed = run("--set", "keep_games=true").out
    names = {path.name for path in FOLDER.iterdir() if not path.name.startswith(".")}
    assert names == {"config.yaml", "data", "manifest.json", "summary.csv", "summary.json", "variants.csv"}
    assert (FOLDER / "summary.json").read_text() == printed
    assert json.loads((FOLDER / "manifest.json").read_bytes())["complete"] is True
    results = ludosim.load(FOLDER)
    assert pl.read_csv(FOLDER / "summary.csv", schema=results.summary.schema).equals(results.summary)
    assert pl.read_csv(FOLDER / "variants.csv")["variant", "dice"].rows() == [("a", 1), ("b", 2)]
    rolls = results.summary.filter(variant="b", metric="rolls")["value"].item()
    assert results.games("b").collect()["rolls"].mean() == pytest.approx(rolls)


@pytest.mark.parametrize("threads, chunk", [(1, 977), (2, 977), (2, 10**6), (3, 61)])
def test_threads_and_chunks_change_no_byte(run, monkeypatch, threads, chunk):
    size = "--games", 3000 if chunk < 100 else 101_000
    expected = run("--out", "plain", *size).out
    monkeypatch.setattr(dispatch, "chunk_size", lambda *_: chunk)
    assert run("--threads", threads, *size).out == expected


def test_a_second_run_plays_nothing(run, played):
    first = run().out
    played.clear()
    again = run()
    assert again.out == first and played == []
    assert "Found 60,000 of 60,000 games already played.\n" in again.err


def test_the_games_that_measure_skill_are_counted_apart(run):
    flags = "--games", 500, "--out", "x", "--set", "skill.player=mixed", "--set", "skill.against=random"
    run(*flags)
    shutil.rmtree(Path("x/data", read_manifest(Path("x")).data[0]["against:random"]))
    with pytest.warns(UserWarning, match="1,000 of its 1,000 games, and 500 of the 1,000 further games that measure"):
        assert not ludosim.load("x").complete
    assert "Found 1,000 of 1,000 games already played, and 500 of the 1,000" in run(*flags).err


def test_more_games_extend_a_run_and_fewer_equal_a_fresh_one(run, played):
    run("--games", 100_000)
    played.clear()
    more = run("--games", 120_000).out
    assert sum(played) == 2 * 20_000
    assert more == run("--games", 120_000, "--out", "fresh").out
    kept = data_files()
    assert run("--games", 777).out == run("--games", 777, "--out", "fresh-777").out
    assert set(kept) < set(data_files())


def test_keep_games_turned_on_later_stores_each_game_once(run):
    run()
    for games in 20_000, 30_000, 5_000:
        keep = "--set", "keep_games=true", "--games", games
        assert run(*keep).out == run(*keep, "--out", f"fresh-{games}").out
        assert ludosim.load(FOLDER).games().collect().equals(ludosim.load(f"fresh-{games}").games().collect())
    assert len(pl.read_parquet(FOLDER / "data/*/games-*.parquet")) == 2 * 30_000


def test_sampled_measures_turned_on_or_off_later(run):
    basic = run("--set", "measures=basic").out
    assert run().out == run("--out", "fresh").out
    assert run("--out", "fresh", "--set", "measures=basic").out == basic


def test_new_names_and_a_new_variant_leave_the_others_alone(run, cli, config, played):
    run("--set", "measures=basic")
    played.clear()
    renamed = config(CONFIG.replace("a: {}", "c: {pieces: 2}, renamed: {}") + "measures: basic", "other.yaml")
    assert cli("run", renamed, "--no-report").status == 0
    assert sum(played) == 30_000
    (earlier,) = (FOLDER / "data" / "configs").iterdir()
    assert "\n  a: {}" in earlier.read_text()


def test_the_stored_config_gives_the_same_numbers(run, cli):
    assert (
        run("--seed", 5, "--set", "pieces=3").out
        == cli("run", FOLDER / "config.yaml", "--out", "again", "--no-report", "--json").out
    )


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:200] + bytes([b[200] ^ 1]) + b[201:]])
def test_a_damaged_file_is_named_and_played_again(run, damage):
    flags = "--set", "keep_games=true", "--games", 3000
    expected = run(*flags).out
    damaged = data_files()
    for path in damaged:
        path.write_bytes(damage(path.read_bytes()))
    again = run(*flags)
    assert again.out == expected
    assert all(f"{path} is damaged" in again.err for path in damaged)
    assert "damaged" not in run(*flags).err


def test_a_run_resumes_after_a_full_disk_and_reports_as_partial_until_then(run, cli, monkeypatch):
    write, room = store.write_atomically, iter(range(2))

    def write_until_full(path, content):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(store, "write_atomically", write_until_full)
        failed = run()
    assert failed.status == 1 and "No space left on device" in failed.err
    assert json.loads((FOLDER / "manifest.json").read_bytes())["complete"] is False
    assert "This run is partial" in cli("report", FOLDER).err
    assert "This run is partial" in (FOLDER / "report.html").read_text("utf-8")
    with pytest.warns(UserWarning, match="partial"):
        assert not ludosim.load(FOLDER).complete
    assert run().out == run("--out", "fresh").out
    assert not (FOLDER / "report.html").exists() and not (FOLDER / "figures").exists()


def test_report_gives_the_same_numbers_with_no_play(run, cli, played):
    expected = run().out
    played.clear()
    assert cli("report", FOLDER, "--json").out == expected
    assert played == [] and (FOLDER / "figures" / "length.png").exists()


@pytest.mark.parametrize("name, content", [("notes.txt", "mine"), ("manifest.json", '{"name": "a web app"}')])
def test_someone_elses_folder_is_refused(run, name, content):
    FOLDER.mkdir(parents=True)
    (FOLDER / name).write_text(content)
    refused = run()
    assert refused.status == 2 and "--out" in refused.err
    assert [(path.name, path.read_text()) for path in FOLDER.iterdir()] == [(name, content)]


def test_a_damaged_manifest_is_mended_by_a_run(run, cli, played):
    expected = run().out
    (FOLDER / "manifest.json").write_text("{")
    assert "is damaged" in cli("report", FOLDER).err
    played.clear()
    assert run().out == expected and played == []


def test_an_unwritable_output_is_found_before_any_play(run, played):
    Path("file").touch()
    for out in "file", "file/inside":
        refused = run("--out", out)
        assert (refused.status, played) == (2, []) and "cannot be written" in refused.err


def test_a_folder_in_use_is_refused(run, played):
    with locked(FOLDER):
        refused = run()
    assert (refused.status, played) == (2, []) and "another run is using it" in refused.err
    assert run().status == 0


@pytest.mark.parametrize("name", ["../../outside", "/etc/x", "..", "a\\..\\..\\b", "C:\\x", "CON", "長" * 200])
def test_a_name_never_leads_outside_reports(run, tmp_path, name):
    assert run("--games", 10, "--set", f"name={name}").status == 0
    assert [path.parent.parent for path in tmp_path.rglob("manifest.json")] == [tmp_path / "reports"]


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def leaves(node, path=()):
    """The path to every value in some JSON, and to every list and mapping."""
    for key, item in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield (*path, key)
        yield from leaves(item, (*path, key))


def test_a_manifest_with_any_wrong_value_is_read_or_explained(tmp_path):
    stored = json.loads((STORED / "manifest.json").read_bytes())
    del stored["experiment"]["variants"][1:]
    for number, path in enumerate(leaves(stored)):
        for wrong in ("6", None, [[]], -1, 1e400)[number % 2 :: 2]:
            changed = json.loads(json.dumps(stored))
            reduce(getitem, path[:-1], changed)[path[-1]] = wrong
            (tmp_path / "manifest.json").write_text(json.dumps(changed))
            with suppress(ludosim.InputError):
                outcome = load_outcome(read_manifest(tmp_path), tmp_path, Observer())
                assert outcome.comparison.rows and config_text(outcome.experiment), path


@pytest.mark.parametrize(
    "key, wrong",
    [
        ("seconds_per_roll", "6"),
        ("seconds_per_roll", 0),
        ("games", True),
        ("sampled", "no"),
        ("study", "x"),
        ("name", 5),
    ],
)
def test_a_wrong_value_in_a_manifest_is_named(cli, key, wrong):
    shutil.copytree(STORED, "old")
    edit_manifest(
        Path("old"), experiment=json.loads((STORED / "manifest.json").read_bytes())["experiment"] | {key: wrong}
    )
    refused = cli("report", "old")
    assert refused.status == 2 and f"`{key}`" in refused.err and "run its config.yaml" in refused.err


def test_a_newer_format_is_refused(run, cli):
    run("--games", 10)
    edit_manifest(FOLDER, format_version=FORMAT + 1)
    for refused in run(), cli("report", FOLDER), cli("replay", FOLDER, "--game", 0):
        assert refused.status == 2 and "from a newer ludosim" in refused.err


def test_another_behavior_version_is_reported_but_never_replayed(run, cli):
    expected = run("--games", 10).out
    edit_manifest(FOLDER, behavior_version=0)
    assert cli("report", FOLDER, "--json").out == expected
    refused = cli("replay", FOLDER, "--game", 0)
    assert refused.status == 2 and "behavior version 0" in refused.err


def assert_still_reported(stored, now):
    """But for the upper end of an event that few games had, which was too low."""
    for row in stored:
        found = now[row["variant"], row["metric"], row["of"]]
        if row["metric"] == "captures_by_square" and found["high"] > row["high"]:
            assert row["value"] * row["n"] < 20
            row = {
                key: value for key, value in row.items() if key not in ("high", "diff_low", "diff_high", "p_adjusted")
            }
        elif row["metric"] == "captures_by_square":
            row = {key: value for key, value in row.items() if key not in ("diff_low", "diff_high", "p_adjusted")}
        assert {key: found[key] for key in row} == pytest.approx(row)


def test_the_stored_run_of_format_1_opens_whole(cli, played):
    """Never write this fixture again: it stands for what users have stored."""
    shutil.copytree(STORED, "old")
    stored = json.loads((STORED / "summary.json").read_bytes())
    now = {(row["variant"], row["metric"], row["of"]): row for row in cli("report", "old", "--json").json}
    corrected = [row for row in stored if row["metric"] == "skill_games_needed"]  # 1.0.0 only approximated these
    exact = [games_to_show(now[row["variant"], "skill_win_rate", None]["value"], 0.5) for row in corrected]
    assert [now[row["variant"], row["metric"], None]["value"] for row in corrected] == exact
    stored = [row for row in stored if row not in corrected]
    assert_still_reported(stored, now)
    with pytest.warns(UserWarning, match="the stored games lack late_lead_changes"):
        assert ludosim.load("old").games().collect()["game"].to_list() == list(range(200))
    again = cli("run", "old/config.yaml", "--set", "cross_check=none", "--out", "old", "--no-report")
    assert again.status == 0 and "lack" not in again.err
    assert played == [200, 200]  # each variant's sample, for the later measure, and none of the skill games


def test_the_stored_run_of_format_2_opens_whole(cli, played):
    """Never write this fixture again: it stands for what users have stored."""
    shutil.copytree(STORED.with_name("format-2"), "old")
    stored = json.loads(Path("old/summary.json").read_bytes())
    stored = [row for row in stored if row["metric"] != "depth_edge"]
    reported = cli("report", "old")
    assert "Skill is one “mixed” against a table of “random”." in reported.prose and played == []
    again = cli("run", "old/config.yaml", "--out", "old", "--no-report", "--json").json
    now = {(row["variant"], row["metric"], row["of"]): row for row in again}
    assert_still_reported(stored, now)
    assert len(played) == 3  # the game of rounds, for its winners' pieces and lead, and two tables to check its goal
    assert sorted(ludosim.load("old").games("points").collect()["place_1"].unique()) == [1, 2, 3, 4]
    assert cli("replay", "old", "--variant", "points", "--game", 0, "--json").json["places"]


@pytest.mark.parametrize("name, variants", [("format-3", ["one die", "two dice"]), ("format-4", ["yard", "start"])])
def test_a_stored_run_with_experts_opens_whole_and_replays_with_its_own_networks(cli, played, name, variants):
    """Never write these fixtures again. A later `expert` may learn otherwise."""
    shutil.copytree(STORED.with_name(name), "old")
    stored = json.loads(Path("old/summary.json").read_bytes())
    reported = cli("report", "old", "--json")
    assert_still_reported(stored, {(row["variant"], row["metric"], row["of"]): row for row in reported.json})
    assert played == [] and "lack" not in reported.err
    for variant in variants:
        for kept in ludosim.load("old").games(variant).head(4).collect().iter_rows(named=True):
            replayed = cli("replay", "old", "--variant", variant, "--game", kept["game"], "--json")
            assert "Learning" not in replayed.err
            assert all(replayed.json[key] == kept[key] for key in ("winner", "rolls", "turns", "captures"))


def test_a_read_only_folder_gives_its_json_and_a_cure_that_report_has(cli, monkeypatch):
    rows = cli("compare", "ludo-28", "--games", 50, "--set", "measures=basic", "--no-report", "--json").json

    def refuse(path, _):
        raise PermissionError(13, "Permission denied", str(path))

    for module in "runs.folder", "report.publish":
        monkeypatch.setattr(f"ludosim.{module}.write_atomically", refuse)
    assert cli("report", "reports/ludo-28", "--json").json == rows
    refused = cli("report", "reports/ludo-28")
    assert refused.status == 2 and "give --json" in refused.err and "--out" not in refused.err
