"""Whole designs, on a small board where games are short."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import ludosim
from ludosim.analysis.goals import meets_all
from ludosim.coach.coach import Coach
from ludosim.pipeline import carry_out
from ludosim.report.figures.style import draw_all
from ludosim.report.goals import best_first
from ludosim.runs.manifest import read_manifest
from ludosim.runs.observer import Observer
from ludosim.runs.outcome import load_outcome
from ludosim.runs.workers import worker_pool
from ludosim.studies import report_of
from ludosim.studies.design import load_design, search_seed
from ludosim.studies.design.answers import answers, only_offered
from ludosim.studies.design.readings import Finalist, GoalReading, read_log
from tests.summaries import outcome_of
from tests.tables import ROOT

SMALL = {"rules": "ludo:arm_length=6:pieces=2", "players": 2, "measures": "basic", "games": "60k", "seed": 3}
SMALL |= {"strategy": "random"}
SEARCH = {"pieces_to_win": [1], "dice": [2], "entry_rolls": [[1, 2, 3, 4, 5, 6]], "first_player": ["highest_roll"]}
QUICK = SMALL | {"goals": {"rolls": "at most 20"}, "search": SEARCH}


class Counter(Observer):
    def __init__(self, stop_after=None):
        self.games, self.stop_after = 0, stop_after

    def advance(self, games):
        self.games += games
        if self.stop_after and self.games > self.stop_after:
            raise KeyboardInterrupt


def carry_out_design(config, folder, workers, observer):
    design = load_design(config, observer)
    return carry_out(design.experiment, folder, False, workers, observer, search=design.search)


def designed(config, folder=None, threads=1, observer=None):
    observer = observer or Counter()
    with worker_pool(threads, None, observer) as workers:
        return report_of(carry_out_design(config, folder, workers, observer))


def verdict_of(report):
    return report.answer


@pytest.fixture(scope="module")
def quick():
    counter = Counter()
    return designed(QUICK, observer=counter), counter.games


def test_it_finds_the_least_changes_that_a_sweep_finds_and_no_needless_one(quick):
    sweep = {"pieces_to_win": ["all", 1], "dice": [1, 2], "entry_rolls": [[6], [1, 2, 3, 4, 5, 6]]}
    rows = ludosim.run(SMALL | {"games": 3000, "sweep": sweep}).summary.filter(metric="rolls").to_dicts()
    changed = {"pieces_to_win=1": "pieces_to_win", "dice=2": "dice", "entry_rolls=1,2,3,4,5,6": "entry_rolls"}
    meeting = [
        {changed[part] for part in row["variant"].split(", ") if part in changed} for row in rows if row["high"] < 20
    ]
    least = [keys for keys in meeting if not any(other < keys for other in meeting)]
    found = quick[0].json()
    assert least and all(each["meets"] for each in found)
    assert sorted(map(sorted, least)) == sorted(sorted(each["changes"]) for each in found)
    assert [each["rank"] for each in found] == list(range(1, len(found) + 1))


def test_the_figures_are_those_of_a_plain_run_on_a_seed_that_the_search_never_plays(quick):
    best = quick[0].json()[0]
    (goal,) = best["goals"]
    (row,) = ludosim.run(SMALL | {"rules": best["rules"], "games": goal["n"]}).summary.filter(metric="rolls").to_dicts()
    assert goal == {key: row[key] for key in ("metric", "of", "value", "low", "high", "n")} | {"goal": "met"}
    assert search_seed(SMALL["seed"]) > 10**12


def test_the_budget_is_a_ceiling(quick):
    assert quick[0].log.games < quick[1] <= 60_000
    counter = Counter()
    report = designed(SMALL | {"games": "10k", "goals": {"rolls": "at most 1"}}, observer=counter)
    assert report.log.is_spent and counter.games <= 10_000
    assert verdict_of(report).startswith("No rules were found that surely meet the goal.")


def test_a_baseline_that_meets_its_goals_is_left_alone():
    (only,) = ludosim.design(QUICK | {"goals": {"rolls": "at most 500"}})
    assert (only["meets"], only["changes"], only["rules"]) == (True, {}, "ludo:arm_length=6:pieces=2")


def test_goals_that_pull_against_each_other_are_named():
    goals = {"rolls": "at most 45", "moves": "at least 30", "captures": "at least 50"}
    report = designed(SMALL | {"goals": goals, "search": {"pieces": [1, 3]}})
    verdict = verdict_of(report)
    assert verdict.startswith("None of the 3 combinations meets all 3 goals. The nearest is")
    assert "Nothing tried reached “Captures” (at least 50)" in verdict
    assert "“Rolls” (at most 45) and “Moves” (at least 30) pull against each other" in verdict
    assert report.json() and not any(each["meets"] for each in report.json())


def test_rules_that_stall_cost_few_games_and_are_never_offered():
    report = designed(QUICK | {"search": {"max_rolls": [20], "pieces": [3]}})
    assert {each.reading.games for each in report.log.tried if each.reading.stalls} == {64}
    assert report.log.games == sum(each.reading.games + 64 * (not each.reading.stalls) for each in report.log.tried)
    assert report.json() and not any("max_rolls" in each["changes"] for each in report.json())


def test_a_handicap_is_found_where_the_baseline_has_no_such_row():
    search = {"handicap.pieces_to_win": [1], "dice": [2]}
    best = ludosim.design(SMALL | {"goals": {"win_by_player.1": "at least 70%"}, "search": search})[0]
    assert (best["meets"], best["rules"]) == (True, "ludo:arm_length=6:pieces=2:handicap.pieces_to_win=1")


def test_a_finalist_that_needs_the_chosen_players_is_flagged():
    config = SMALL | {
        "rules": "ludo:arm_length=6",
        "measures": "all",
        "games": "30k",
        "cross_check": ["random", "fast"],
    }
    summary = ludosim.run(config | {"games": 500}).summary.filter(metric="captures_under")
    captures = dict(summary.select("of", "value").iter_rows())
    report = designed(config | {"goals": {"captures": {"min": sum(captures.values()) / 2}}, "search": {"dice": [2]}})
    assert report.json()[0]["misses_under"] == ["fast"]
    assert "With “fast” players it falls short: a game has" in verdict_of(report)


@pytest.fixture
def lessons(monkeypatch):
    """Each call's seats, as (player, rules)."""
    calls, prepare = [], Coach.prepare

    def noted(coach, roster, seats):
        seats = list(seats)
        calls.append({(name, table.rules) for name, table in seats})
        return prepare(coach, roster, seats)

    monkeypatch.setattr(Coach, "prepare", noted)
    return calls


@pytest.mark.parametrize("player", ["tuned", "expert"])
def test_a_candidate_is_judged_by_players_who_learned_its_own_rules(lessons, player):
    report = designed(SMALL | {"strategy": player, "goals": {"rolls": "at most 45"}, "search": {"dice": [2]}})
    best = report.answers[0]
    assert best.meets and any((player, best.measured.variant.rules) in call for call in lessons[:-1])


@pytest.mark.parametrize("goal", ["lead_changes <= 1.5", "skill_edge >= 1%", "rolls_under.fast <= 40"])
def test_a_goal_may_be_on_any_kind_of_games(goal):
    config = SMALL | {"measures": "all", "cross_check": "fast", "games": "20k", "goals": goal, "search": {"dice": 2}}
    report = designed(config)
    assert all(each.reading.goals for each in report.log.tried) and report.json()[0]["goals"][0]["n"] > 0


def test_a_close_call_is_offered_without_its_needless_additions():
    wide = {"rolls": {"max": ludosim.run(SMALL | {"games": 20_000}).summary.filter(metric="rolls")["value"][0] + 0.5}}
    report = designed(SMALL | {"goals": wide, "search": {"first_player": ["highest_roll"], "must_enter": [True]}})
    changes = [set(each["changes"]) for each in report.json()]
    assert changes and not any(fewer < more for fewer in changes for more in changes)


def test_a_finalist_that_the_confirmation_makes_needless_leaves_the_report(quick):
    experiment, log = quick[0].outcome.experiment, quick[0].log
    changes = log.finalists[0].changes | {"first_player": "highest_roll"}
    needless = load_design(QUICK, Observer())[1].variant(changes)
    log = log.model_copy(
        update={"finalists": [Finalist(name=needless.name, changes=changes, without={}), *log.finalists]}
    )
    padded = replace(
        experiment, variants=(*experiment.variants, needless), games=2000, search_log=log.model_dump(mode="json")
    )
    with worker_pool(1, None, Observer()) as workers:
        outcome = carry_out(padded, None, False, workers, Observer())
    assert meets_all(outcome.comparison.variants[-1])
    assert only_offered(outcome).experiment.variants == experiment.variants


def test_an_interrupted_design_resumes_to_the_same_bytes_on_other_threads(quick, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        designed(QUICK, tmp_path, observer=Counter(stop_after=quick[0].log.games // 2))
    (journal,) = tmp_path.glob("data/search-*.json")
    assert len(json.loads(journal.read_text())) > 0
    resumed = designed(QUICK, tmp_path, threads=3)
    assert json.loads((tmp_path / "candidates.json").read_text()) == quick[0].json()
    assert resumed.outcome.experiment.search_log == quick[0].outcome.experiment.search_log
    with worker_pool(1, None, Observer()) as workers:
        workers.submit = None  # all is in the folder
        carry_out_design(QUICK, tmp_path, workers, Observer())


def test_a_design_is_complete_only_once_all_its_files_are_written(monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("ludosim.studies.design.report.json_text", interrupt)
    with pytest.raises(KeyboardInterrupt):
        designed(SMALL | {"goals": {"rolls": "at least 1"}}, tmp_path)
    assert json.loads((tmp_path / "manifest.json").read_text())["complete"] is False


def test_a_damaged_log_is_bad_input(quick):
    with pytest.raises(ludosim.InputError, match="`search_log` is damaged"):
        read_log(replace(quick[0].outcome.experiment, search_log={}))


def test_the_command_writes_a_report_that_can_be_built_again_and_a_config_of_the_best(cli, config, tmp_path):
    path, folder = config(json.dumps(QUICK), "quick.json"), tmp_path / "reports" / "design-of-quick"
    finished = cli("design", path, "--require-goals", "--no-report")
    assert finished.status == 0 and "Play with 2 changes: “" in finished.prose and "Best so far" in finished.err
    found = cli("report", folder, "--json").json
    assert found == json.loads((folder / "candidates.json").read_text())
    page = (folder / "report.html").read_text("utf-8")
    assert all(part in page for part in ("Play with 2 changes", "What each change contributes", "All that was tried"))
    opening = (folder / "best.yaml").read_text("utf-8").partition("\nformat")[0]
    assert opening.startswith("# Play with 2 changes") and found[0]["rules"] in opening
    log = json.loads((folder / "manifest.json").read_bytes())["experiment"]["search_log"]
    assert log["finalists"][0]["changes"].keys() == log["finalists"][0]["without"].keys()
    assert cli("run", folder / "best.yaml", "--json", "--no-report").json == json.loads(
        (folder / "summary.json").read_text()
    )
    assert (
        cli("design", path, "--goal", "rolls <= 1", "--search", "dice=1", "--no-report", "--require-goals").status == 3
    )


def test_a_run_into_a_designs_folder_leaves_none_of_its_answer(tmp_path):
    designed(SMALL | {"goals": {"rolls": "at least 1"}}, tmp_path)
    assert (tmp_path / "best.yaml").exists()
    ludosim.run(SMALL | {"games": 10}, out=tmp_path, report=False)
    assert not {"best.yaml", "candidates.json"} & {path.name for path in tmp_path.iterdir()}


def test_an_objective_finds_what_a_sweep_finds():
    search = {"pieces": [1, 2, 3], "arm_length": [5, 6, 8], "dice": [1, 2], "entry_rolls": [[6], [1, 6]]}
    goals = {"rolls": "at most 60", "captures": "maximize"}
    report = designed(SMALL | {"games": "1M", "goals": goals, "search": search, "most_changes": 4})
    swept = report_of(outcome_of(**SMALL | {"games": 4000, "goals": goals, "sweep": search}))
    best = report.answers[0]
    assert best.measured.variant.rules == best_first(swept.comparison.variants)[0].variant.rules
    assert [row["goal"] for row in report.json()[0]["goals"]] == ["met", "objective"]
    assert re.search(r"Then a game has [\d.]+ captures, up from [\d.]+: the most that was found", report.answer)


def test_in_a_large_space_an_objective_climbs_to_its_most_changes():
    best, *_ = ludosim.design(SMALL | {"games": "600k", "goals": {"rolls": "minimize"}})
    assert len(best["changes"]) == 3 and best["goals"][0]["value"] < 12


def test_only_candidates_inside_the_cheap_goals_learn_and_the_finalists_learn_anew(lessons, tmp_path):
    goals, search = {"rolls": "at most 60", "skill_elo": "maximize"}, {"pieces": [4], "dice": [2]}
    config = SMALL | {"measures": "all", "cross_check": "expert", "games": "100k", "goals": goals, "search": search}
    config["skill"] = {"player": "expert", "against": ["mixed", "tuned:practice=300"]}
    report = designed(config, tmp_path)
    readings = [each.reading.goals for each in report.log.tried]
    assert {rolls.lowest <= 60 for rolls, skill in readings if skill} == {True}
    assert any(skill is None for _, skill in readings)
    searching, confirming = ({name for call in calls for name, _ in call} for calls in (lessons[1:-1], lessons[-1:]))
    assert searching & confirming <= {"mixed", "random"} and {"expert", "tuned:practice=300"} <= confirming
    assert {"expert:practice=100:seed=2", "tuned:practice=100:seed=2"} <= searching
    assert report.json()[0]["meets"] and report.json()[0]["goals"][1]["goal"] == "objective"
    assert draw_all(report.figures, report.stand_ins())[0].name == "search"
    assert designed(config, tmp_path, threads=2).json() == report.json()


def test_a_bound_on_skill_is_judged_by_players_with_their_whole_practice(lessons):
    config = SMALL | {"measures": "all", "cross_check": "none", "games": "30k", "search": {"dice": [2]}}
    assert designed(config | {"goals": {"skill_win_rate": "at least 10%"}}).json()[0]["meets"]
    assert {name for name, _ in lessons[0]} == {"random", "mixed", "expert:seed=2", "tuned:seed=2"}


def test_a_design_of_an_earlier_release_opens_with_all_that_it_tried(cli):
    shutil.copytree(ROOT / "tests" / "runs" / "design-2.0.0", "old")  # never write it again
    then = json.loads(Path("old/candidates.json").read_bytes())
    assert cli("report", "old", "--json").json == then
    log = report_of(load_outcome(read_manifest(Path("old")), Path("old"), Observer())).log
    assert [each.changes for each in log.tried] == [0, 1, 1, 2]
    assert log.finalists[0].without["dice"].goals[0] == GoalReading(
        34.7919921875, 34.7919921875, 0.708135335888, 0.739599609375
    )


def test_a_candidate_that_misses_with_strong_players_ranks_below_one_that_holds(monkeypatch):
    report = designed(QUICK | {"goals": {"rolls": "at most 38"}})
    first, second, *_ = report.answers
    monkeypatch.setattr("ludosim.analysis.goals.misses_under", lambda m: {"expert": []} if m is first.measured else {})
    ranked = answers(report.comparison, report.log)
    assert ranked[0] == second and ranked[-1] == first
