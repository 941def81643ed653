"""Configs as people write and save them."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludosim import InputError, limits
from ludosim.config.load import load_experiment
from ludosim.config.writer import config_text

CLEAN = """\
name: "Parchís, año uno"
games: 1000000
keep_games: true
rules:
  preset: parchis
  entry_rolls: [1, 6]
  finish: center
  square_holds: one_per_color
variants:
  standard: {}
  other:
    dice: 2
    extra_roll_on: [first_doubles]
"""
AS_DICT = {
    "name": "Parchís, año uno",
    "games": 1e6,
    "keep_games": True,
    "rules": {"preset": "parchis", "entry_rolls": [1, 6], "finish": "center", "square_holds": "one_per_color"},
    "variants": {"standard": {}, "other": {"dice": 2, "extra_roll_on": ["first_doubles"]}},
}
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16, big end first": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "a tab after a dash": CLEAN.replace("[1, 6]", "\n    -\t1\n    -\t6"),
    "only tabs, also after a dash": CLEAN.replace("[1, 6]", "\n    -\t1\n    -\t6").replace("  ", "\t"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace("  ", "\t"),
    "a tab among spaces": CLEAN.replace("  finish", "\tfinish"),
    "tab after colon": CLEAN.replace(": ", ":\t"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "curly quotes": CLEAN.replace('"P', "“P").replace('o"', "o”").replace("center", "‘center’"),
    "document marks": f"---\n{CLEAN}---\n",
    "no final newline": CLEAN.rstrip(),
    "anchors": "x-two: &two {dice: 2, extra_roll_on: [six]}\n" + CLEAN.replace("dice: 2", "<<: *two"),
    "json": json.dumps(AS_DICT),
    "json with tabs": json.dumps(AS_DICT, indent="\t", ensure_ascii=False),
}
RETYPED = [
    *(
        ("1000000", games)
        for games in ("1e6", "1,000,000", "1 000 000", "1M", "1_000_000", "1000k", "1.000.000", '"1000000"')
    ),
    *(("true", word) for word in ("yes", "On", "TRUE", "'true'")),
    *(("[1, 6]", rolls) for rolls in ("1, 6", "1 6", "[6, 1]", "['1', '6']", "\n    - 1\n    - 6")),
    ("keep_games", "Keep Games"),
    ("entry_rolls", "ENTRY-ROLLS"),
    ("center", "Centre"),
    ("one_per_color", "One per colour"),
    ("preset: parchis", "preset: Parchís"),
    ("[first_doubles]", "first doubles"),
    ("standard: {}", "standard:"),
    ("dice: 2", 'dice: "2"'),
    ("variants:", "sweep:\nstrategies:\nvariants:"),
]


def meaning(source):
    return config_text(load_experiment(source).experiment)


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(config, way):
    assert meaning(config(SAVED[way])) == meaning(config(CLEAN)) == meaning(AS_DICT)


@pytest.mark.parametrize("clean, typed", RETYPED)
def test_however_it_was_typed(config, clean, typed):
    assert clean in CLEAN
    assert meaning(config(CLEAN.replace(clean, typed))) == meaning(AS_DICT)


def test_a_block_of_text_stays_as_typed(config):
    experiment = load_experiment(config("question: |\n  // Is\n  captures: >= 4\n  “enough”?")).experiment
    assert experiment.question == "// Is captures: >= 4 “enough”?"


def test_json_may_escape_an_emoji(config):
    assert load_experiment(config(json.dumps({"name": "🎲"}))).experiment.name == "🎲"


def test_names_stay_as_typed(config):
    text = "variants:\n  2: {}\n  no: {}\n  1.10: {}\n  null: {}\n  the “big” one: {}\n  Rock ’n’ roll: {}"
    names = [variant.name for variant in load_experiment(config(text)).experiment.variants]
    assert names == ["2", "no", "1.10", "null", "the “big” one", "Rock ’n’ roll"]


@pytest.mark.parametrize(
    "typed, names",
    [
        (b"[ludo, ludo:dice=2]", ["ludo", "ludo:dice=2"]),
        (b"[ludo:dice=2,parchis]", ["ludo:dice=2", "parchis"]),
        (b"{why not?: {dice: 2}}", ["why not?"]),
        ("{“a b”: {}, „Spaß“: {}}".encode(), ["a b", "Spaß"]),
    ],
)
def test_variants_on_one_line(config, typed, names):
    assert [variant.name for variant in load_experiment(config(b"variants: " + typed)).experiment.variants] == names


@pytest.mark.parametrize("letter", ["x", "長", '"'])
def test_the_longest_names_survive_a_sweep_and_the_spelled_out_config(config, letter):
    name = letter * limits.NAME_CHARACTERS
    typed = {"strategies": {name: {}}, "variants": {name: {}}, "sweep": {"dice": [1, 2], "strategy": [name, "fast"]}}
    assert meaning(config(meaning(typed))) == meaning(typed)
    with pytest.raises(InputError, match="over the limit of 800"):
        load_experiment(config(f"variants:\n  '{name}x': {{}}"))


@given(st.text(st.characters(exclude_categories=["C", "Z"], include_characters=" "), min_size=1).filter(str.strip))
def test_any_name_survives_the_spelled_out_config(tmp_path_factory, name):
    path = tmp_path_factory.mktemp("names") / "config.yaml"
    text = meaning({"name": name, "variants": {name: {}, f"{name}: “x”, <<": {"preset": "parchis"}}})
    path.write_bytes(text.encode())
    assert meaning(path) == text


@pytest.mark.parametrize(
    "text, line, message",
    [
        ("games: 1.000", 1, "games is 1.000, which is ambiguous.* Write 1000 or 1"),
        ("precision: 0,1%", 1, "precision is 0,1, but decimals follow a dot here. Write 0.1"),
        ("seconds_per_roll: 1,500", 1, "is 1,500, which is ambiguous. Write 1.500 or 1500"),
        ("name:", 1, "name is empty"),
        ("variants:\n  - name: parchis\n    dice: 2", 2, "a variant has no key `name`.* such as parchis: "),
        ("games: 0", 1, "games must be at least 1"),
        ("games: 1e13", 1, "games must be at most 1,000,000,000,000"),
        ("seed: 1\nseed: 2", 2, "seed is a duplicate of the key on line 1"),
        ("rules:\n  dice: 1\n  Dice: 2", 3, "rules.Dice is a duplicate"),
        ("seed: 1\ndice: 2", 2, "dice is a rule.*under `rules:`"),
        ("rules:\n  dice: true", 2, "rules.dice must be a whole number, not true"),
        ("rules:\n  players: 2", 2, "Move it to the top level"),
        ("rules:\n  capture_bonsu: 1", 2, "rules.capture_bonsu is not a setting. Did you mean capture_bonus?"),
        ("rules: parchiss", 1, "Did you mean parchis?"),
        ("rules: {entry_rolls: 1, 6}", 1, r"write a list as \[1, 6\]"),
        ("rules:\n  preset: ludo\n  pieces_out: 2", 3, "pieces_out: 2 is more than the start square holds"),
        ("seed: 1\nplayers: 5", 2, "players: 5 is more than arms: 4"),
        ("games: 5\nprecision: 1%", 2, "precision and games both"),
        ("precision: 0.1", 1, "Add the % sign"),
        ("players: 3\nseats: [1, 2]", 2, "seats lists 2 but players is 3"),
        ("seats: [2, 1]", 1, "ascending"),
        ("players: [fast, fast]\nstrategy: mixed", 2, "strategy contradicts the list"),
        ("players: [fast, mixt]", 1, "Did you mean mixed?"),
        ("variants:\n  dice: 2", 2, "no variant around it"),
        ("variants: [ludo, ludo]", 1, "two variants are named ludo"),
        ("sweep:\n  dice: [1, 1]", 2, "two variants are named dice=1"),
        ("sweep:\n  entry_rolls: [1, 6]", 2, "needs a list of lists"),
        ("sweep:\n  pieces_out: [2, 3]", 2, "more than the start square holds"),
        ("strategies:\n  Mixed: {}", 2, "stock strategy's name"),
        ("strategies:\n  a: {captur: 1}", 2, "Did you mean capture?"),
        ("strategies:\n  a: {capture: .inf}", 2, "must be a finite number"),
        ("strategies:\n  a: {capture: nan}", 2, "must be a finite number"),
        ("rules: {dice:2}", 1, "rules.dice:2 is not a key. Write key: value, with a space after the colon"),
        ("variants:\n  a: {dice:2}", 2, "with a space after the colon"),
        ("variants: {dice:2}", 1, "Put a space after the colon, .*{dice: 2}"),
        ("rules: {dice: 2 pieces: 3}", 1, "Put a comma between entries"),
        ('name: "C:\\games"', 1, "Double the backslash"),
        ("variants: [ludo, ludo:entry_rolls=1,6]", 1, 'quotes around it: "ludo:entry_rolls=1,6"'),
        ("variants: {é: ludo:extra_roll_on=six,home}", 1, 'quotes around it: "ludo:extra_roll_on=six,home"'),
        ("sweep: {max_rolls: [1,500, 20,250]}", 1, r"ambiguous.* Write \[1500, 20250\] or \[1, 500, 20, 250\]"),
        ("sweep:\n  max_rolls: 1 500, 20 250", 2, r"Write \[1500, 20250\] or"),
        ("sweep:\n  max_rolls: [1,050]", 2, r"Write \[1050\]\."),
        ("games:5\nseed: 1", 1, "Put a space after the colon"),
        ("seed: 1\nrules: [ludo\ngames: 5", 2, "Close the quote or bracket"),
        ("variants:\n  a:\n\tdice:", 3, "tabs and spaces are mixed"),
        ("seed: 1\n---\nseed: 2", 3, "a second document"),
        ("rules: *base", 1, "before any \\*base"),
        ("```yaml\nseed: 1\n```", 1, "Remove this code fence"),
        ('// mine\n{"seed": 1}', 1, "// does not begin a comment"),
        ('{\n"seed": 1,\n// mine\n"games": 5}', 3, "// does not begin a comment"),
        ("variants:\n  a:\n  // b: {dice: 2}", 3, "// does not begin a comment"),
        ("goals:\n  captures: >= 4", 2, "Write at least 4"),
        ("variants: {a:, b:}", 1, "Put a space after the colon"),
        ("variants: {“a, b”: {}}", 1, "Use straight quotes"),
        ("variants:\n  a:\n\tpreset: parchis", 3, "tabs and spaces are mixed"),
        *(
            (f"seed: 1\nname: {name}".encode(encoding), 2, "Save it as UTF-8")
            for name, encoding in [
                ("Лудо", "cp1251"),
                ("Chińczyk", "cp1250"),
                ("ルード", "shift_jis"),
                ("飞行棋", "gbk"),
            ]
        ),
        ("seed: 1".encode("utf-16-le"), 1, "Save it as UTF-8"),
        ('name: "a\\e[2Jb"', 1, "control character"),
    ],
)
def test_a_mistake_gets_its_file_line_and_cure(config, text, line, message):
    path = config(text)
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}:{line}: .*{message}"):
        load_experiment(path)


def test_all_mistakes_are_reported_at_once_in_order(config):
    with pytest.raises(InputError) as refusal:
        load_experiment(config("gmaes: 5\nrules:\n  dice: 3\nseed: x\nseed: 1\nvariants:\n  a: {dice: 1, skipped: 20}"))
    assert re.findall(r"yaml:(\d+):", str(refusal.value)) == ["1", "3", "4", "5", "7"]


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
TOO_MUCH = {
    "bytes": "#" * (limits.FILE_BYTES + 1),
    "levels": "rules: " + "[" * 100_000,
    "levels by alias": "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 2000)),
    "aliases": BOMB,
    "variants": "variants:\n" + "".join(f"  v{n}: {{}}\n" for n in range(limits.VARIANTS + 1)),
    "sweep": "sweep:\n"
    + "".join(f"  {key}: {list(range(1, 41))}\n" for key in ("home_bonus", "capture_bonus", "max_rolls")),
    "strategies": "strategies:\n" + "".join(f"  s{n}: {{}}\n" for n in range(limits.STRATEGIES + 1)),
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_past_a_limit_is_refused(config, limit):
    with pytest.raises(InputError, match="over the limit of"):
        load_experiment(config(TOO_MUCH[limit]))


@pytest.mark.parametrize(
    "content, message", [(b"", "is empty"), (b"PK\x03\x04\0\0", "not plain text"), (b"- a", "key: value")]
)
def test_a_file_that_is_no_config(config, content, message):
    with pytest.raises(InputError, match=message):
        load_experiment(config(content))


KEYS = st.sampled_from(
    ["rules", "variants", "sweep", "strategies", "players", "seats", "games", "dice", "preset", "name", "a"]
)
SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["ludo", "mixed", "", "1, 2", "a:b"])
)


@given(
    st.dictionaries(
        KEYS, st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner))
    )
)
def test_any_shape_of_config_is_read_or_explained(typed):
    try:
        assert load_experiment(typed).experiment.variants
    except InputError as refusal:
        assert str(refusal).rstrip()[-1] in ".?}"
