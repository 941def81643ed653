import errno
import json
from pathlib import Path

import pytest
from typer.main import get_command

import ludosim
from benchmarks.solver import solve
from ludosim import Rules
from ludosim.cli.main import app
from ludosim.players.features import FEATURES
from ludosim.rules.presets import presets
from ludosim.rules.settings import SETTINGS
from tests import processes
from tests.summaries import row


@pytest.mark.parametrize("command", ["", *get_command(app).commands])
def test_every_help_has_an_example(cli, command):
    done = cli(*command.split(), "--help")
    assert done.status == 0 and f"ludosim {command}" in done.out.partition("Example")[2]


def test_version_and_completion():
    assert processes.ludosim("--version").stdout == f"ludosim {ludosim.__version__}\n".encode()
    asked = {"_LUDOSIM_COMPLETE": "complete_bash", "COMP_WORDS": "ludosim tou", "COMP_CWORD": "1"}
    assert processes.ludosim(env=asked).stdout.split() == [b"tournament"]


@pytest.mark.parametrize("arguments", ["--help", "rules parchis", "moves --position 0,0,0,0/0,0,0,0 --dice 6", "play"])
def test_light_commands_import_nothing_heavy(arguments):
    imported = processes.ludosim(*arguments.split(), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert b" typer" in imported
    assert not any(f" {name}".encode() in imported for name in ("numpy", "polars", "matplotlib", "scipy", "textual"))


def test_init_then_run(cli):
    assert cli("init").status == 0
    assert json.loads(Path("ludosim.schema.json").read_bytes()) == cli("schema").json
    done = cli("run", "config.yaml", "--games", "2k")
    assert done.status == 0 and "With “two-dice”, games are" in done.prose
    assert done.out.splitlines()[-1] == f"Report: {Path('reports/config/report.html')}"


def test_init_never_overwrites(cli, config):
    path = config("mine")
    assert cli("init").status == 2 and path.read_text() == "mine"


def test_check_shows_the_plan_and_writes_nothing(cli, config, tmp_path):
    done = cli("run", config("precision: 1%\nsweep: {pieces_out: [1, 2]}"), "--check")
    assert "1 variant of 9,604 games" in done.prose and "Skipped pieces_out=2" in done.prose
    assert [path.name for path in tmp_path.iterdir()] == ["config.yaml"]


def test_the_plan_shows_a_handicap_and_unusual_seats(cli, config):
    done = cli("run", config("variants: {a: {handicap: {pity_rolls: 2}}, b: {seats: [1, 2]}}"), "--check")
    assert "ludo handicap.pity_rolls=2" in done.prose and "ludo seats=1,2" in done.prose


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("run missing.yaml", "missing.yaml: there is no such file"),
        ("run .", "it is a folder"),
        ("compare ludo --games many", "--games: games must be a whole number"),
        ("compare ludo --set dice", "write KEY=VALUE"),
        ("compare ludo --set dise=2", "Did you mean dice?"),
        ("compare ludo --threads 0", "--threads"),
        ("run any.yaml --threads 1025 --check", "1024"),
        ("compare ludo ludo:dice=2:seconds_per_roll=10", "Give it as --set seconds_per_roll=10"),
        ("compare ludo --open --no-report", "no page to open"),
        ("compare ludo:dice", "KEY=VALUE"),
        ("compare ludo --frobnicate", "No such option"),
        ("report nowhere", "is not a run's folder"),
        ("replay nowhere", "Pick one game"),
        ("rules ludo --board board.gif", "must end in .png or .svg"),
        ("rules ludo --variant a", "picks a variant of a config file"),
        ("moves ludo", "Give a position"),
        ("tournament --strategies fast", "takes 2 to 32"),
        ("tune --name mixed", "another strategy's"),
        ("tune --games 5", "at least 1,000"),
        ("play", "needs a terminal"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(cli, tmp_path, arguments, message):
    done = cli(*arguments.split())
    assert (done.status, done.out) == (2, "") and message in done.err
    assert not list(tmp_path.iterdir())


def test_compare_takes_presets_and_files_and_names_its_folder(cli, config):
    config("strategies: {own: {capture: 1}}\nstrategy: own\nvariants: {a: {}, b: {dice: 2}}", "mine.yaml")
    rows = cli(
        "compare",
        "ludo:dice=2:strategy=aggressive",
        "mine.yaml",
        "--variant",
        "b",
        "--games",
        500,
        "--no-report",
        "--json",
    ).json
    assert row(rows, "rolls", variant="mine.yaml")["diff"] == 0
    assert [path.name for path in Path("reports").iterdir()] == ["ludo-dice-2-strategy-aggressive-vs-mine.yaml"]


@pytest.mark.parametrize(
    "flags, warning",
    [
        ("--dice 3 --playouts 20k", "no move is legal here, so --playouts has nothing"),
        ("--dice 3 --playouts 20k --json", "no move is legal here, so --playouts has nothing"),
    ],
)
def test_moves_says_when_a_flag_does_nothing(cli, flags, warning):
    done = cli("moves", "ludo-indian", "--position", "0,0,0,0/0,0,0,0", *flags.split())
    assert done.status == 0 and done.out and warning in done.err


@pytest.mark.parametrize("code, said", [(errno.EPIPE, False), (errno.EINVAL, False), (errno.ENOSPC, True)])
def test_a_closed_pipe_is_no_error_to_print_on_any_system(cli, monkeypatch, code, said):
    def write(text):
        raise OSError(code, "refused")

    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout.write", write)
        done = cli("schema")
    assert (done.status, bool(done.err)) == (1, said)


def test_open_opens_the_page(cli, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    cli("compare", "ludo-28", "--games", 50, "--set", "measures=basic", "--open")
    assert opened == [Path("reports/ludo-28/report.html").resolve().as_uri()]


def test_an_ascii_locale(compiled, config, tmp_path):
    path = config("name: año 長\ngames: 200\nmeasures: basic\nvariants: {ñ: {}, 長: {dice: 2}}")
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = processes.ludosim("run", path, cwd=tmp_path, env=plain)
    assert done.returncode == 0 and done.stdout.isascii() and b'all "mixed"' in done.stdout, done.stderr
    assert "año 長" in next(tmp_path.rglob("report.html")).read_text("utf-8")


def test_rules_lists_tells_and_compares(cli):
    assert all(preset in cli("rules").out for preset in presets())
    assert "Roll two dice" in cli("rules", "parchis:dice=2").out
    assert list(cli("rules", "parchis", "--json").json) == list(SETTINGS)
    assert cli("rules", "ludo", "ludo:dice=2", "--json").json == {"dice": [1, 2]}
    differences = cli("rules", "parchis", "parchis-traditional").out
    assert "three_sixes" in differences and "capture_bonus" not in differences and "Roll one die" not in differences


@pytest.mark.parametrize("arms, name, start", [(2, "b.png", b"\x89PNG"), (7, "b.SVG", b"<?xml")])
def test_rules_draws_the_board(cli, arms, name, start):
    assert cli("rules", f"parchis:arms={arms}", "--board", name).status == 0
    assert Path(name).read_bytes().startswith(start)


def test_strategies_lists_them_with_the_features(cli):
    listed = cli("strategies", "--json").json
    assert [entry["name"] for entry in listed["strategies"]] == [
        "random",
        "fast",
        "aggressive",
        "defensive",
        "mixed",
        "expert",
        "uniform",
        "tuned",
        "easy",
        "medium",
        "hard",
    ]
    assert all(feature in cli("strategies").out for feature in FEATURES)


def test_replayed_games_equal_their_kept_records(cli, config):
    text = "name: x\ngames: 3000\nkeep_games: true\nplayers: [mixed, fast, random]\nvariants: {a: ludo, b: parchis}"
    cli("run", config(text), "--no-report")
    kept = ludosim.load("reports/x").games("b").collect()
    picks = {("--game", number): number for number in (0, 1, 2, 3, 4, 5, 2999)}
    picks |= {("--longest",): kept["rolls"].arg_max(), ("--shortest",): kept["rolls"].arg_min()}
    for pick, number in picks.items():
        replayed, record = (
            cli("replay", "reports/x", "--variant", "b", "--json", *pick).json,
            kept.row(number, named=True),
        )
        assert all(replayed[key] == record[key] for key in ("game", "winner", "first_player", "rolls", "captures"))
        assert replayed["players"][replayed["winner"] - 1] == ["mixed", "fast", "random"][record["winner_listed"] - 1]
    assert " wins!" in cli("replay", "reports/x", "--game", 7).out
    assert "from 0 to 2,999" in cli("replay", "reports/x", "--game", 3000).err
    assert "no variant c" in cli("replay", "reports/x", "--game", 1, "--variant", "c").err


def test_run_from_python_writes_only_when_told(tmp_path, monkeypatch, config):
    monkeypatch.chdir(tmp_path)
    results = ludosim.run({"games": 100, "rules": ludosim.Rules("parchis", dice=2)})
    assert not list(tmp_path.iterdir())
    ludosim.run(str(config("games: 100\nrules: parchis:dice=2")), out="folder", report=False)
    assert ludosim.load("folder").summary.equals(results.summary)
    with pytest.raises(ludosim.InputError, match="keep_games"):
        results.games()


def test_rules_tells_of_a_handicap(cli):
    told = "For player 1 only: 1 piece out at the start."
    assert told in cli("rules", "ludo:handicap.pieces_out=1").prose
    both = cli("rules", "ludo", "ludo:handicap.pieces_out=1").prose
    assert both.startswith("These rules are the same, but for the handicap.") and told in both


def test_a_config_file_takes_changes_as_a_preset_does(cli, config):
    config("rules: ludo-28:pieces=2\nplayers: 2\nvariants: {ours: {entry_rolls: 5}}", "family.yaml")
    quick = "--games", 100, "--set", "measures=basic", "--no-report", "--json"
    compared = cli(
        "compare", "family.yaml", "family.yaml:entry_rolls=1,6", "ludo-28:pieces=2:entry_rolls=1,6:players=2", *quick
    )
    alone = cli("run", "family.yaml:entry_rolls=1,6", *quick)
    ours, changed, typed, run = (row["value"] for row in compared.json + alone.json if row["metric"] == "rolls")
    assert ours != changed == typed == run
    assert "family.yaml:dise=2: dise is not a setting. Did you mean dice?" in cli("rules", "family.yaml:dise=2").err


def test_tune_keeps_the_strategies_that_its_config_names_elsewhere(cli, config):
    own = (
        "strategies: {mine: {capture: 1}, ace: {progress: 1}}\ncross_check: mine\nskill: {player: ace, against: tuned}"
    )
    assert cli("tune", config(f"rules: ludo-28\n{own}"), "--games", "2k", "--out", "x").status == 0
    assert cli("run", "x/tuned.yaml", "--games", 20, "--no-report").status == 0


def test_the_solver_refuses_a_setting_that_it_does_not_play():
    with pytest.raises(ValueError, match="entry_rolls, safe_squares"):
        solve(Rules("ludo-28:pieces=1:entry_rolls=1,6:safe_squares=0"))
