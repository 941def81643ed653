"""What `search` may say, and the mistakes that are caught before any play."""

import pytest

from ludosim import Rules
from ludosim.config.load import load_experiment
from ludosim.errors import InputError
from ludosim.rules.settings import SETTINGS, alternatives
from ludosim.runs.observer import Observer
from ludosim.studies.design import load_design
from ludosim.studies.design.changes import Changes

GOAL = {"goals": {"rolls": "at most 100"}}


def space_of(config, *flags):
    return load_design(GOAL | config if isinstance(config, dict) else config, Observer(), searched=flags)[1]


def test_lists_ranges_and_handicaps_are_read_without_the_baselines_own_values(config):
    path = config(
        "goals: {rolls: at most 100}\nsearch:\n  Pieces: [2, 3, 4]\n  arm_length: 10..13\n  home_bonus: 0 to 20 by 10\n"
        "  entry_rolls: [[6], [1, 6]]\n  handicap:\n    pieces_out: 0..1\n  players: 2, 4\n"
    )
    assert space_of(path).choices == {
        "arm_length": [10, 11, 12],
        "pieces": [2, 3],
        "entry_rolls": [(1, 6)],
        "home_bonus": [10, 20],
        "players": [2],
        "handicap.pieces_out": [1],
    }
    assert space_of(path).combinations == 4 * 3 * 2 * 3 * 2 * 2


@pytest.mark.parametrize(
    ("flag", "values"),
    [
        ("pieces=1,3", [1, 3]),
        ("pieces=[1, 2..3]", [1, 2, 3]),
        ("entry_rolls=[[5],[1,6]]", [(5,), (1, 6)]),
        ("entry_rolls=[5],[1,6]", [(5,), (1, 6)]),
        ("entry_rolls=[1,6]", [(1, 6)]),
        ("safe_squares=0", [(0,)]),
        ("pieces_to_win=1..2,all", [1, 2]),
    ],
)
def test_a_flag_replaces_the_values_of_its_key(flag, values):
    key = flag.partition("=")[0]
    assert space_of({"search": {"pieces": [2], "dice": 2}}, flag).choices == {"pieces": [2], "dice": [2], key: values}


def test_the_default_is_the_presets_on_the_board_and_all_that_effects_tries_but_for_the_table():
    space = space_of({"rules": "parchis"})
    tried = {key: list(alternatives(space.baseline.rules, key)) for key in SETTINGS if key not in ("arms", "teams")}
    presets = {"preset": ["parchis-traditional", "parcheesi"]}
    assert space.choices == presets | {key: values for key, values in tried.items() if values}
    assert space.combinations > 10**12


def test_another_preset_is_one_change_and_keeps_the_table():
    space = space_of({"rules": "ludo-indian:arms=6:dice=2", "players": 2}, "preset=ludo-quick", "pieces_out=2,3")
    quick = space.variant({"preset": "ludo-quick"})
    assert (quick.rules, quick.table.players) == (Rules("ludo-quick:arms=6"), 2)
    changes = Changes(space)
    assert [isinstance(changes.variant(each), frozenset) for each in ((0,), (0, 1), (0, 2))] == [False, True, False]


@pytest.mark.parametrize(
    ("config", "combinations"), [({}, 16), ({"most_changes": 1}, 5), ({"goals": {"rolls": "minimize"}}, 15)]
)
def test_most_changes_limits_the_space(config, combinations):
    space = space_of(config, "pieces=2", "dice=2", "home_bonus=5", "capture_bonus=5")
    assert space.combinations == len(Changes(space).every_candidate()) == combinations


def test_a_candidate_is_what_the_config_would_play_with_its_changes():
    assert space_of({}).variant({"arms": 5}).table.players == 5
    assert space_of({"players": 3}).variant({"arms": 5}).table.players == 3
    unlike = space_of({"players": ["random", "mixed"], "seats": [1, 2], "sweep": {"dice": [2, 1]}})
    larger = unlike.variant({"players": 3})
    assert (larger.players, larger.rules.dice) == (("random", "mixed", "mixed"), 2)


@pytest.mark.parametrize(
    ("search", "is_refused"),
    [
        ({"pieces_out": [2]}, True),
        ({"pieces_out": [2], "square_holds": ["any"]}, False),
        ({"entry_by_sum": [True]}, True),
        ({"entry_by_sum": [True], "dice": [2]}, False),
        ({"pieces_to_win": [4]}, True),
        ({"handicap.pieces_to_win": [4]}, True),
        ({"handicap.pieces_out": [1], "pieces_out": [1]}, True),
        ({"die_weights": [[1, 1, 1, 1, 1, 0]]}, True),
    ],
)
def test_what_is_impossible_idle_or_endless_is_refused(search, is_refused):
    changes = Changes(space_of({"search": search}))
    assert isinstance(changes.variant(tuple(range(len(changes)))), frozenset) == is_refused


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("search: {arm_length: 13..7}", "config.yaml:2: search.arm_length is an empty range: 13..7. Put the lower"),
        ("search: {pieces: []}", "config.yaml:2: search.pieces has no values"),
        ("search: {pieces: {min: 2, max: 4}}", "search.pieces cannot be a section. Write a list"),
        ("search: {max_rolls: [1,500, 2,500]}", "search.max_rolls is ambiguous: in a list, a comma ends a value"),
        ("search: {peices: [2]}", "search.peices is not a setting. Did you mean pieces?"),
        ("search: {pieces: 2..9}", "search.pieces must be at most 4, not 5"),
        ("search: {pieces: [4]}", "search has only the baseline's own values"),
        ("search: {entry_rolls: [1, 6]}", "needs a list of lists"),
        ("search: {max_rolls: 1..60000}", "over the limit of 1,000 values"),
        ("search: {strategy: [fast]}", "search.strategy cannot be searched"),
        ("search: {handicap.dice: [2]}", "cannot be one player's own"),
        ("search: pieces", "search must give each key its values"),
        ("games: 500", "games is the whole budget of a design, and 500 is too few"),
        ("precision: 1%", "config.yaml:2: precision has no use in a design"),
    ],
)
def test_mistakes_name_their_line_and_cure(config, text, message):
    with pytest.raises(InputError) as raised:
        space_of(config(f"goals: {{rolls: at most 100}}\n{text}\n"))
    assert message in str(raised.value)


def test_a_goal_needs_a_row_in_some_candidate(cli, tmp_path):
    fair = ["--goal", "win_by_player.1: 49% to 51%"]
    for flags, message in ([], "design needs goals"), (fair, "goals.win_by_player.1 is not measured"):
        finished = cli("design", "ludo", "--search", "pieces=2,3", *flags)
        assert (finished.status, message in finished.err, list(tmp_path.iterdir())) == (2, True, [])
    assert space_of({"goals": {"win_by_player.1": "49% to 51%"}}, "handicap.pieces_out=0..1").combinations == 2


@pytest.mark.parametrize("values", ["2 3", "2; 3", "2 To 3"])
def test_values_may_be_typed_as_in_a_sweep_or_a_sentence(values):
    assert space_of({"search": {"pieces": values}}).choices == {"pieces": [2, 3]}


def test_a_run_ignores_search():
    assert load_experiment({"search": {"pieces": "9..1"}}) == load_experiment({})
