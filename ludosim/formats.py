"""What earlier releases stored, turned into what this one would have. No other module knows of an older format.

Each `upgraded_` function takes plain data that nothing has checked yet, and its caller checks the result.

    Format 1 (1.0.0)    `expert` was weights for a preset, and users could name a strategy `tuned` or `uniform`.
    Format 2 (1.1.0)    A piece bounced only off the center. Skill was `mixed` against `random`.
    Format 3 (2.0.0)    A run's config, a network and the preferences did not say their format.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from ludosim.errors import InputError
from ludosim.game.dice import Dice
from ludosim.players import network
from ludosim.players.roster import EXPERT, TUNED, Lesson, is_lesson_name, lesson_name
from ludosim.players.weights import lost_to_rounding
from ludosim.rules.ruleset import as_rules
from ludosim.rules.settings import NEUTRAL, SETTINGS, deciding_settings, plain_value
from ludosim.rules.table import Table
from ludosim.spelling import find_name, read_count

FORMAT = 4
Data = dict[str, Any]
# What an upgrade raises where the data is not as its format has it.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)

_SETTINGS_ADDED = {
    1: """arms arm_length skipped home_stretch safe_squares pieces pieces_out pieces_to_win first_player dice
        entry_rolls entry_tries extra_roll_on three_sixes six_counts must_move must_open_blockade must_enter
        must_clear_start must_capture square_holds blockades pairs_safe entry_evicts capture_bonus home_bonus finish
        overshoot jump_in_stretch max_rolls""",
    2: """jumps own_start_safe entry_captures protected_landing overtaking capture_to_finish locked_piece entry_by_sum
        doubles_play_bottoms three_doubles blockades_travel blockades_on pity_rolls die_weights teams finished_partner
        places rounds home_points capture_points""",
    3: "stacks_on blockades_in_stretch pair_landing lone_piece",
}
_KEYS_OF_EVERY_RUN = "name games seed measures keep_games seconds_per_roll players seats seating variants"
_DEFAULTS_BEFORE_3 = {"seconds_per_move": 0, "cross_check": [], "skill": {"player": "mixed", "against": ["random"]}}
_SHARES = re.compile("edge|share|win_by|win_rate|ratio")  # in the names of the metrics of format 2


def upgraded_network(stored: bytes) -> bytes:
    """A network from a run's folder or a save, as `Expert` reads it."""
    if stored.startswith(network.MAGIC):
        return stored
    import numpy as np  # which reading a config does without

    from ludosim.players.expert import Expert

    # It was bare towers, with no rows for walls, and with a mark in an unused row if it never passed.
    towers = np.frombuffer(stored, "<i2").reshape(-1, network.WALL, network.UNITS)
    towers = np.pad(towers, [(0, 0), (0, network.ROWS - network.WALL), (0, 0)])
    return Expert.of(towers, passes=towers[0, network.TURN + network.MOVERS_TURNS, 0] != -(2**15)).network


def upgraded_manifest(stored: Data) -> Data:
    manifest, version = deepcopy(stored), stored["format_version"]
    experiment = manifest["experiment"]
    variants = experiment["variants"]
    bouncing = [_has_idle_bounce(variant["keys"], version) for variant in variants]
    for variant in variants:
        variant["keys"] = _upgraded_rules(variant["keys"], version)
    if version < 3:
        if experiment.get("search_log"):
            experiment["study"] = "design"
        experiment["goals"] = [goal for goal in experiment.get("goals", []) if goal["metric"] != "depth_edge"]
        for variant in variants:
            variant["data"]["against:random"] = variant["data"].pop("skill", None)
    if version < 4:
        _upgrade_players(experiment, [variant["keys"] for variant in variants], bouncing)
        if log := experiment.get("search_log"):
            experiment["search_log"] = _upgraded_search_log(json.loads(log))
    return manifest


def upgraded_config(config: Data) -> Data:
    """A config that no run wrote comes back as it is. So does a broken one, for its reader to refuse."""
    with suppress(*MALFORMED):
        version = read_count(config["format"]) if "format" in config else _format_of_config(config)
        if version < FORMAT:
            return _upgraded_config(deepcopy(config), version)
    return config


def upgraded_save(stored: Data) -> Data:
    save = _from_first_save(stored) if stored["format"] == 1 else stored
    return save | {"setup": save["setup"] | {"rules": _upgraded_rules(save["setup"]["rules"], save["format"])}}


def upgraded_preferences(stored: Data) -> Data:
    rules = stored["setup"]["rules"]
    version = stored.get("format") or _format_of_rules(rules)
    return stored | {"setup": stored["setup"] | {"rules": _upgraded_rules(rules, version)}}


def can_do_without(lacking: set[str], total: Callable[[str], int], table: Table) -> bool:
    """Of stored tallies. Format 2 judged the lead by points, which was right if every game took all its rounds."""
    return lacking == {"led_by_ending"} and total("turns") == total("finished") * table.rules.rounds * table.players


def _upgraded_rules(rules: Data, version: int) -> Data:
    """A setting that stored rules lack came later. It is neutral there, whatever their preset has since been given."""
    mended = {"overshoot": "forbidden"} if _has_idle_bounce(rules, version) else {}
    return _neutral(SETTINGS) | rules | mended


def _neutral(settings: Sequence[str]) -> Data:
    return {key: plain_value(NEUTRAL[key]) for key in settings}


def _has_idle_bounce(rules: Data, version: int) -> bool:
    return version < 3 and (rules.get("finish"), rules.get("overshoot")) == ("home_stretch", "bounce")


def _has_most(section: Data, keys: str) -> bool:
    """Most, since a user may have deleted a line or added one."""
    return sum(key in section for key in keys.split()) >= 0.75 * len(keys.split())


def _format_of_rules(rules: Data) -> int:
    """Each release wrote out every setting that it had. Rules that are not written out are a user's, and of today."""
    return max((version for version, keys in _SETTINGS_ADDED.items() if _has_most(rules, keys)), default=FORMAT)


def _format_of_config(config: Data) -> int:
    is_a_runs = _has_most(config, _KEYS_OF_EVERY_RUN) and _has_most(config["rules"], _SETTINGS_ADDED[1])
    return _format_of_rules(config["rules"]) if is_a_runs else FORMAT


def _upgraded_config(config: Data, version: int) -> Data:
    """A variant lists what it changes of `rules`, but one of another preset has every setting."""
    known = " ".join(keys for added, keys in _SETTINGS_ADDED.items() if added <= version).split()
    later, rules = _neutral([key for key in SETTINGS if key not in known]), config["rules"]
    config["rules"] = later | rules | ({"overshoot": "forbidden"} if _has_idle_bounce(rules, version) else {})
    played, bouncing = [], []
    for place, changes in enumerate(config["variants"].values()):
        if not isinstance(changes, dict):  # a user added it
            continue
        if _has_most(changes, _SETTINGS_ADDED[1]):
            changes.update(later | changes)
        keys = config | (changes if "preset" in changes else rules | changes)
        bouncing.append(_has_idle_bounce(keys, version))
        if bouncing[-1]:
            keys["overshoot"] = "forbidden"
        if "overshoot" in changes or keys.get("overshoot") not in (None, config["rules"].get("overshoot")):
            changes["overshoot"] = keys["overshoot"]
        if place and not changes and version < 3:  # its name could then promise other rules than it played
            changes["seating"] = config["seating"]
        played.append(keys)
    if version < 3:
        config = _DEFAULTS_BEFORE_3 | config
        config["goals"] = _upgraded_goals(config.get("goals") or {})
    _upgrade_players(config, played, bouncing)
    for weights in config["strategies"].values() if version < 3 else ():
        with suppress(*MALFORMED):
            for feature in lost_to_rounding({key: float(weight) for key, weight in weights.items()}):
                del weights[feature]
    return config | {"format": FORMAT}


def _upgraded_goals(goals: Any) -> Any:
    """A share of 100% or more had no % sign, and `depth_edge` was a metric."""
    if not isinstance(goals, dict):
        return goals
    for key, bounds in goals.items():
        if _SHARES.search(key.partition(".")[0]):
            with suppress(*MALFORMED):
                goals[key] = {side: f"{100 * float(bound):.12g}%" for side, bound in bounds.items()}
    return {key: bounds for key, bounds in goals.items() if key != "depth_edge"}


def _upgraded_search_log(log: Data) -> Data:
    """A design's log was JSON in a string, and its readings were lists."""

    def goal(lowest: list[float], highest: list[float], miss: float) -> Data:
        return {"lowest": lowest[0], "highest": highest[0], "margin": max(lowest[1], highest[1]), "miss": miss}

    def reading(stored: Any) -> Any:
        if isinstance(stored, str):
            return stored
        named = dict(zip(("games", "stalls", "goals", "minutes", "traits", "holds"), stored, strict=False))
        return named | {"goals": [each and goal(*each) for each in named["goals"]]}

    for finalist in log["finalists"]:
        finalist["without"] = {key: reading(each) for key, each in finalist["without"].items()}
    return log | {"tried": [{"changes": size, "reading": reading(each)} for size, each in log["tried"]]}


def _upgrade_players(run: Data, variants: Sequence[Data], bouncing: Sequence[bool]) -> None:
    """Pins the weights that played under what is a stock name today. `variants` has each one's upgraded keys."""
    own, pins = run.get("strategies") or {}, run.get("stock_weights") or {}
    for name in list(own):
        if stock := find_name(name, (TUNED, "uniform")):
            pins[stock] = own.pop(name)
            if name != stock:
                own[name] = {"base": stock}
    for keys, had_idle_bounce in zip(variants, bouncing, strict=True):
        of_preset = f"{EXPERT}@{keys.get('preset')}"
        if not (had_idle_bounce or of_preset in pins) or not (table := _table_of(keys)):
            continue
        tuned = lesson_name(TUNED, deciding_settings(table.rules) | {"overshoot": "bounce"}, table.seats)
        if had_idle_bounce and tuned in pins:
            pins.setdefault(Lesson(TUNED, table).name, pins[tuned])
        if of_preset in pins and pins.setdefault(EXPERT, pins[of_preset]) != pins[of_preset]:
            pins[Lesson(EXPERT, table).name] = pins[of_preset]
    named = repr([run.get("strategy"), run.get("cross_check"), [keys.get("players") for keys in variants]])
    for name in [name for name in pins if name.startswith(f"{EXPERT}@") and not is_lesson_name(name)]:
        weights = pins.pop(name)
        if repr(name) in named:
            own[name] = weights
    run.update(strategies=own, stock_weights=pins)


def _table_of(keys: Data) -> Table | None:
    with suppress(InputError, *MALFORMED):
        rules = as_rules({key: value for key, value in keys.items() if key in (*SETTINGS, "preset")})
        return Table(rules, seats=[read_count(seat) for seat in keys["seats"]])
    return None


def _from_first_save(save: Mapping[str, Any]) -> Data:
    """It had the position, the turn and the generator, where later ones have `state` and `dice`."""
    turn = save["turn"]
    position = "/".join(",".join(map(str, group)) or "-" for group in save["position"])
    state = (
        f"{position} player={turn['player'] + 1} turn_rolls={turn['rolls']} sixes={turn['sixes']} "
        f"dice={','.join(map(str, turn['dice']))} bonus={turn['bonus']} extra_roll={turn['extra_roll']:d} "
        f"last_moved={turn['last_moved'][1] + 1 if turn['last_moved'] else 0} "
        f"first_player={save['first_player'] + 1} rolls={save['rolls']}"
    )
    generator = tuple(save["generator"])
    dice = Dice(generator, lot=Dice(generator, 0).fork(0).lot)
    # It held the generator after the word of a pending decision, and a match holds it before.
    return {**save, "state": state, "dice": dice.before() if turn["dice"] or turn["bonus"] else dice}
