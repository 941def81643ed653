"""`export`: the module is the expert, its levels win as stated, and it refuses what cannot be right."""

import json
import random
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import ludosim
from ludosim import Game, Rules
from ludosim.analysis.estimates import Estimate
from ludosim.engine.opening import Opening
from ludosim.game.turn import apply_resignation
from ludosim.players.expert import Expert
from ludosim.players.player import take_step
from ludosim.rules.table import Table
from ludosim.studies.export.bot import Bot, Level, vector_of
from ludosim.studies.export.folder import write_folder
from tests.players.test_expert import untaught
from tests.tables import crowded_state, random_job

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
SMALL = "ludo-28:pieces=2"
EXPORT = "export", SMALL, "--players", 2, "--games", 2000, "--out", "bot"
ANSWER = """
const answer = (bot, { player, moments }) =>
  ({ player, moments, chances: moments.map(bot.chances), choice: bot.choose(player, moments) });
"""


def node(*arguments, folder=None, script=None):
    done = subprocess.run(["node", *arguments], cwd=folder, input=script, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def evaluate(folder, script):
    """What the body of an async function returns."""
    script = f"{ANSWER} console.log(JSON.stringify(await (async () => {{ {script} }})()));"
    return json.loads(node("--input-type=module", folder=folder, script=script))


def with_bot(folder, script):
    return evaluate(folder, f'const bot = await import("./bot.mjs"); {script}')


def write_bot(folder, table, expert):
    folder.mkdir(exist_ok=True)
    write_folder(
        folder,
        Bot(table, expert, "expert", ["mixed"], [Level("easy", 0.5, Estimate(value=0.3, low=0.2, high=0.4, n=9))]),
    )


def choosing_states(rng, job):
    """From the opening and from crowded boards, with the last move of each game that ends."""
    for opening in job.opening, *(Opening(crowded_state(rng, job.table)) for _ in range(4)):
        match, states = replace(job, opening=opening, rotate=False).match(0), []
        while not match.state.over:
            if match.options.moves:
                states.append(match.state)
            take_step(match, job.players[match.state.turn.player])
        yield from rng.sample(states, min(len(states), 5)) + states[-1:]


@needs_node
def test_the_module_has_the_experts_chances_and_choices_under_any_rules(tmp_path, monkeypatch):
    monkeypatch.setattr("ludosim.studies.export.bot._VECTOR_GAMES", 0)
    rng, expected = random.Random(1), []
    kinds = [{}, {"dice": 2}, {"teams": True, "arms": 4}, {"rounds": 3}, {"places": "all", "pieces_to_win": 1}]
    for number, fixed in enumerate(kinds * 5):
        job = random_job(rng, max_rolls=60, **fixed)
        expert = Expert.of(untaught(rng, spread=rng.choice([60, 300])).towers, passes=rng.random() < 0.8)
        write_bot(tmp_path / str(number), job.table, expert)
        states = list(choosing_states(rng, job))
        left = [apply_resignation(state, [(state.turn.player + 1) % job.table.players]) for state in states[:3]]
        states += [step.state for step in left if step.options.moves]
        expected.append([vector_of(expert, state) for state in states])
    text = json.dumps(expected)
    for field in "dice", "bonus", "sixes", "extra_roll", "captured", "rounds", "first_player", "finished", "pass":
        assert f'"{field}"' in text
    found = evaluate(
        tmp_path,
        f"""return Promise.all({text}.map(async (vectors, number) => {{
          const bot = await import(`./${{number}}/bot.mjs`);
          return vectors.map((vector) => answer(bot, vector));
        }}));""",
    )
    for ours, theirs in zip(found, json.loads(text), strict=True):
        assert ours == theirs


@needs_node
def test_the_folder_agrees_with_game_and_with_itself(cli):
    printed, folder = cli(*EXPORT, "--json").json, Path("bot")
    assert [(each["name"], each["mistakes"]) for each in printed["levels"]] == [
        ("easy", 0.7),
        ("medium", 0.35),
        ("hard", 0.1),
        ("expert", 0),
    ]
    assert printed.items() <= json.loads((folder / "bot.json").read_text()).items()
    assert ludosim.export({"variants": [SMALL], "players": 2, "games": 2000}, out=folder) == printed

    vectors = [json.loads(line) for line in (folder / "vectors.jsonl").read_text().splitlines()]
    assert len(vectors) > 40
    assert with_bot(folder, f"return {json.dumps(vectors)}.map((each) => answer(bot, each));") == vectors

    game, moments, chances = Game(SMALL, players=2, seed=1), [], []
    while not game.over:
        if game.must_roll:
            moments.append({"position": game.pieces, "player": game.player})
            chances.append(list(game.chances()))
        game.roll() if game.must_roll else game.play(game.legal_moves()[0])
    assert with_bot(folder, f"return {json.dumps(moments)}.map(bot.chances);") == chances

    (example,) = re.findall(r"```js\n(.*?)```", (folder / "README.md").read_text("utf-8"), re.DOTALL)
    best = node("--input-type=module", folder=folder, script=example).split()[0]
    assert f"// {best}, the index of the best" in example


@needs_node
def test_each_level_wins_its_stated_rate_in_whole_games(cli):
    # It has few positions to ask about, and much skill.
    rules = "ludo:arms=2:arm_length=4:home_stretch=1:pieces=2:must_move=true:entry_rolls=1,2:die_weights=1,1,0,0,0,0"
    flags = "--against", "random", "--strategy", "expert:practice=1000", "--games", "40k", "--out", "bot", "--json"
    levels = cli("export", rules, *flags, "--level", "easy=60%", "--level", "hard=75%").json["levels"]
    stated = {level["name"]: level["win_rate"] for level in levels}
    assert [stated["easy"], stated["hard"]] == pytest.approx([0.6, 0.75], abs=0.025)
    played = json.loads(node(Path(__file__).with_name("play.mjs"), "bot/bot.mjs", sys.executable, rules, "2000"))
    assert played == pytest.approx(stated, abs=0.04)  # three standard errors


def test_a_level_has_the_mistakes_that_tune_finds(cli):
    flags = SMALL, "--players", 2, "--against", "random", "--games", 4000, "--json"
    (level, _) = cli("export", *flags, "--level", "a=55%").json["levels"]
    assert level["mistakes"] == cli("tune", *flags, "--win-rate", "55%").json["mistakes"]


@needs_node
def test_a_long_game_ends_the_passing_and_then_the_best_play(tmp_path):
    table, rng = Table(Rules(SMALL, must_move=False), 2), random.Random(0)
    write_bot(tmp_path, table, untaught(rng))
    lines = (tmp_path / "vectors.jsonl").read_text().splitlines()
    passing = next(each for each in map(json.loads, lines) if each["moments"][each["choice"]].get("pass"))
    found = with_bot(
        tmp_path,
        f"""const {{ player, moments }} = {json.dumps(passing)};
        let draws = 0;
        const random = () => 0 * draws++;
        const at = (rolls) => bot.choose(player, moments.map((each) => ({{ ...each, rolls }})), null, random);
        const patience = {json.loads((tmp_path / "bot.json").read_text())["network"]["patience"]};
        const found = [at(patience), at(patience + 1), draws];
        for (let more = 1; more <= 800; more++) at(2 * patience + more);
        return [...found, draws];""",
    )
    assert found[0] == passing["choice"] != found[1]
    assert found[2:] == [0, pytest.approx(100, abs=3)]


@needs_node
def test_the_module_names_the_field_that_is_wrong(tmp_path):
    write_bot(tmp_path, Table(Rules("ludo:pieces=1:places=all"), 3), untaught(random.Random(0)))
    good = {"position": [[0], [5], [9]], "player": 1}
    faults = [
        {"position": [[0], [5]]},
        {"position": [[0], [5], [9, 9]]},
        {"position": [[0], [5], [58]]},
        {"position": [[0], [-1], [9]]},
        {"position": [[0], ["5"], [9]]},
        {"position": "0/5/9"},
        {"player": 0},
        {"player": None},
        {"dice": [7]},
        {"dice": [1, 2]},
        {"bonus": 20},
        {"sixes": 0.5},
        {"extra_roll": "yes"},
        {"extraRoll": True},
        {"captured": [1]},
        {"first_player": 4},
        {"finished": [0, 0, 0], "position": [[57], [57], [9]]},
    ]
    calls = {f"chances({json.dumps(good | fault)})": f"moment.{next(iter(fault))}" for fault in faults} | {
        f"choose(4, [{good}])": "player",
        "choose(1, [])": "afterEachMove has no move",
        f"choose(1, [{good}, {{ player: 1 }}])": "afterEachMove[1].position",
        f"choose(1, [{good}], 'constructor')": 'level must be one of "easy"',
        f"choose(1, [{good}], 'expert:lookahead=1')": "no look-ahead",
    }
    attempts = ", ".join(f"() => bot.{call}" for call in calls)
    messages = with_bot(
        tmp_path, f"return [{attempts}].map((f) => {{ try {{ f(); }} catch (e) {{ return e.message; }} }});"
    )
    for (call, named), message in zip(calls.items(), messages, strict=True):
        assert named in (message or ""), call


@needs_node
def test_a_levels_name_stays_text(cli):
    names = ["__proto__", "\"'`${x}*/</script>\\ {{ 1 }} <b>=fácil"]
    assert cli(*EXPORT, "--against", "random", *(f"--level={name}=55%" for name in names)).status == 0
    assert with_bot("bot", "return bot.levels.map((each) => each.name);") == [*names, "expert"]
    assert "</script>" not in Path("bot/bot.mjs").read_text("utf-8")
    assert f"\n    {names[1]} wins " in Path("bot/README.md").read_text("utf-8")


@pytest.mark.parametrize(
    "flags, message",
    [
        (["--level", "top=99%"], r"--level top=99% is out of reach.* from \d+\.\d% to \d+\.\d%"),
        (["--level", "easy"], "write NAME=RATE"),
        (["--level", "=30%"], "name is empty"),
        (["--level", "easy=30"], "Write 30%"),
        (["--level", "a=40%", "--level", "a=50%"], "given twice"),
        (["--strategy", "expert:lookahead=1"], "looks ahead"),
        (["--strategy", "hard"], "makes mistakes"),
        (["--strategy", "mixed"], "has no network"),
    ],
)
def test_what_cannot_be_exported_is_refused(cli, flags, message):
    refused = cli(*EXPORT, *flags)
    assert refused.status == 2 and re.search(message, refused.err)
    assert not list(Path("bot").glob("*"))


@pytest.mark.parametrize("name", ["README.md", "bot.json", "app.js"])
def test_a_folder_with_other_files_is_left_alone(cli, name):
    Path("bot").mkdir()
    Path("bot", name).write_text("mine")
    refused = cli(*EXPORT)
    assert refused.status == 2 and f"holds other files, such as {name}" in refused.err
    assert [path.read_text() for path in Path("bot").iterdir()] == ["mine"]
