"""`manifest.json`: the versions, whether the run is complete, and the experiment as it was played.

It names each variant's data by digest and holds every setting and weight. So a folder opens as it was, whatever
later happens to the presets, the stock strategies or the engine.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from ludosim.analysis.goals import goal_fault
from ludosim.analysis.metrics import METRICS
from ludosim.analysis.tally import TALLY_SCHEMA
from ludosim.config.keys import TABLE_KEYS, Keys
from ludosim.engine.bots import Bot
from ludosim.errors import InputError
from ludosim.experiment import AGAIN, OWN, SAMPLE, SKILL, Experiment, Goal, Variant, side_name
from ludosim.formats import FORMAT, MALFORMED, upgraded_manifest
from ludosim.players.roster import Roster
from ludosim.rules.fields import check_field
from ludosim.rules.ruleset import as_rules
from ludosim.rules.settings import plain_values
from ludosim.rules.table import Table
from ludosim.runs.digest import digest_of
from ludosim.sources import sources_of
from ludosim.version import BEHAVIOR, VERSION

FILE = "manifest.json"
_WRITTEN_APART = "variants", "goals", "objective", "roster", "unasked"
_PLAIN_FIELDS = [field.name for field in fields(Experiment) if field.name not in _WRITTEN_APART]
_RANGED_FIELDS = {"games", "seed", "seconds_per_roll", "seconds_per_move"}  # held to the limits of a config


class Manifest(NamedTuple):
    experiment: Experiment
    data: list[dict[str, str]]  # for each variant, the digests of its own games and of its side tables, by name
    behavior: int = BEHAVIOR
    version: str = VERSION


class DamagedManifest(InputError):
    pass


def manifest_of(experiment: Experiment) -> Manifest:
    def digests(variant: Variant) -> dict[str, str]:
        # The sample is some of its own games, and the games that measure skill are more of one AGAINST table's.
        implied = SAMPLE, SKILL, side_name(AGAIN, SKILL)
        sources = {name: each for name, each in sources_of(experiment, variant).items() if name not in implied}
        return {name: digest_of(experiment.job(each.variant, each.mistakes)) for name, each in sources.items()}

    return Manifest(experiment, list(map(digests, experiment.variants)))


def manifest_text(manifest: Manifest, complete: bool) -> str:
    experiment = manifest.experiment
    variants = [
        {"name": v.name, "family": v.family, "point": v.point, "data": digests, "keys": v.spelled_out()}
        | ({"goals": _stored(v.goals), "baseline": v.baseline} if v.goals or v.baseline else {})
        for v, digests in zip(experiment.variants, manifest.data, strict=True)
    ]
    stored = {
        "format_version": FORMAT,
        "ludosim_version": manifest.version,
        "behavior_version": manifest.behavior,
        "tally_schema_version": TALLY_SCHEMA,
        "complete": complete,
        "experiment": {
            **{name: getattr(experiment, name) for name in _PLAIN_FIELDS if name != "search_log"},
            "strategies": experiment.definitions(),
            "bots": editions(experiment),
            "stock_weights": experiment.stock_weights_in_play(),
            "goals": _stored([*experiment.goals, *filter(None, [experiment.objective])]),
            "variants": variants,
            **({"search_log": experiment.search_log} if experiment.search_log else {}),
        },
    }
    return json.dumps(stored, indent=1, ensure_ascii=False) + "\n"


def editions(experiment: Experiment) -> dict[str, str]:
    return {name: bot.edition for name, bot in experiment.roster.bots.items() if isinstance(bot, Bot)}


def _stored(goals: Sequence[Goal]) -> list[dict[str, Any]]:
    return [{"metric": goal.metric, "of": goal.of, **(goal.bounds or {"aim": goal.aim})} for goal in goals]


def read_stored(folder: Path) -> dict[str, Any]:
    """The manifest's JSON, if this ludosim can read its format."""
    path = folder / FILE
    try:
        stored = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f"{folder}: is not a run's folder: it has no {FILE}. Give one, such as reports/NAME."
        ) from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}. Check its permissions.") from None
    except (ValueError, RecursionError):
        raise _damaged(path) from None
    if (
        not isinstance(stored, dict)
        or not isinstance(stored.get("format_version"), int)
        or "ludosim_version" not in stored
    ):
        raise _damaged(path)
    if stored["format_version"] > FORMAT:
        raise InputError(
            f"{folder}: has format version {stored['format_version']}, from a newer ludosim; this one reads up to "
            f"{FORMAT}. Upgrade ludosim, or use another folder."
        )
    return stored


def read_manifest(folder: Path) -> Manifest:
    stored = read_stored(folder)
    try:
        with _blaming("experiment"):
            stored = upgraded_manifest(stored)
        entry = _typed(stored, "experiment", dict[str, Any])
        types = get_type_hints(Experiment)
        plain = {name: _typed(entry, name, types[name]) for name in _PLAIN_FIELDS if name in entry}
        for name in plain.keys() & _RANGED_FIELDS:
            with _blaming(name):
                check_field(Keys, name, plain[name])
        if "goals" in entry:
            with _blaming("goals"):
                goals = _goals(_typed(entry, "goals", list[_StoredGoal]))
            plain["goals"] = tuple(goal for goal in goals if not goal.aim)
            plain["objective"] = next((goal for goal in goals if goal.aim), None)
        bare, listed = (
            Experiment(**plain, variants=(), roster=_roster(entry)),
            _typed(entry, "variants", list[_StoredVariant]),
        )
        with _blaming("variants"):
            if not listed or len({each.name for each in listed}) < len(listed) or not all(e.data[OWN] for e in listed):
                raise ValueError
            if (
                not {each.baseline for each in listed} <= {"", *(each.name for each in listed)}
                or not bare.skill_against
            ):
                raise ValueError
            experiment = replace(bare, variants=tuple(each.variant() for each in listed))
            experiment.stock_weights_in_play()  # a KeyError, if a strategy's are not there
        digests = [{name: digest for name, digest in each.data.items() if digest} for each in listed]
        versions = _typed(stored, "behavior_version", int), _typed(stored, "ludosim_version", str)
        return Manifest(experiment, digests, *versions)
    except _WrongValue as wrong:
        raise _damaged(folder / FILE, f": `{wrong}` is missing, or has a wrong value") from None
    except TypeError:  # a field that has no neutral value is missing
        raise _damaged(folder / FILE) from None


def _roster(entry: dict[str, Any]) -> Roster:
    entry = {"strategies": {}, "stock_weights": {}, "bots": {}} | entry
    own = _typed(entry, "strategies", dict[str, dict[str, int | float | str]])
    if any(map(Roster(own).fault_of, own)):
        raise _WrongValue("strategies")
    bots = {name: Bot(name, edition) for name, edition in _typed(entry, "bots", dict[str, str]).items()}
    return Roster(own, _typed(entry, "stock_weights", dict[str, dict[str, float]]), bots)


class _StoredGoal(BaseModel):
    model_config = ConfigDict(defer_build=True)

    metric: str
    of: str | None = None
    min: float | None = None
    max: float | None = None
    aim: Literal["", "maximize", "minimize"] = ""


def _goals(stored: list[_StoredGoal]) -> tuple[Goal, ...]:
    goals = tuple(
        Goal(each.metric, each.of, each.min, each.max, each.aim, in_percent=METRICS[each.metric].unit == "share")
        for each in stored
    )
    if any(bool(goal.bounds) == bool(goal.aim) or goal_fault(goal) for goal in goals):
        raise ValueError
    return goals


class _StoredVariant(BaseModel):
    model_config = ConfigDict(defer_build=True)

    name: str
    family: str = ""
    point: dict[str, str] = {}
    data: dict[str, Annotated[str, Field(pattern="^[0-9a-f]+$")] | None]
    keys: dict[str, Any]
    goals: list[_StoredGoal] = []
    baseline: str = ""

    def variant(self) -> Variant:
        keys = self.keys
        usual = _settings_of(_typed(keys, "preset", str))  # checking those again would take most of a report's time
        stored = {key: value for key, value in keys.items() if key not in TABLE_KEYS}
        rules = as_rules({key: value for key, value in stored.items() if usual.get(key) != repr(value)})
        names = _typed(keys, "players", list[str])
        handicap = _typed(keys, "handicap", dict[str, Any]) if "handicap" in keys else {}
        table = Table(rules, len(names), _typed(keys, "seats", list[int]), handicap)
        seating = _typed(keys, "seating", Literal["rotate", "fixed"])
        return Variant(
            self.name, table, tuple(names), seating, self.family, self.point, _goals(self.goals), self.baseline
        )


@cache
def _settings_of(preset: str) -> dict[str, str]:
    """Each value as `repr` writes it, which tells `true` from 1."""
    return {key: repr(value) for key, value in plain_values(as_rules(preset)).items()}


class _WrongValue(Exception):
    """Holds the key."""


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        yield
    except MALFORMED:
        raise _WrongValue(key) from None


def _typed(section: dict[str, Any], key: str, kind: Any) -> Any:
    """Strictly so: no text passes for a number, and no number for a switch."""
    with _blaming(key):
        return _adapter(kind).validate_json(json.dumps(section[key], allow_nan=False), strict=True)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _damaged(path: Path, detail: str = "") -> DamagedManifest:
    return DamagedManifest(
        f"{path}: is damaged, or is not ludosim's{detail}. If this is a run's folder, run its config.yaml into it "
        "again: the games that it holds are kept."
    )
