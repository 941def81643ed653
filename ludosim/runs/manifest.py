"""`manifest.json`: the versions, whether the run is complete, and the experiment as it was played.

It names each variant's data by digest and holds every setting and weight. So a folder opens as it was, whatever
later happens to the presets, the stock strategies or the engine.
"""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from ludosim.analysis.tally import TALLY_SCHEMA
from ludosim.errors import InputError
from ludosim.experiment.keys import TABLE_KEYS
from ludosim.experiment.model import Experiment, Variant
from ludosim.rules.ruleset import Rules
from ludosim.rules.table import Table
from ludosim.runs.digest import digest_of
from ludosim.strategies.stock import WeightsByName, find_strategy
from ludosim.version import BEHAVIOR, VERSION

FILE = "manifest.json"
FORMAT = 1
_PLAIN_FIELDS = ("name", "games", "seed", "sampled", "keep_games", "seconds_per_roll", "strategies", "study")


class Digests(NamedTuple):
    games: str
    skill: str | None


class Manifest(NamedTuple):
    experiment: Experiment
    digests: list[Digests]  # for each variant
    behavior: int = BEHAVIOR
    version: str = VERSION


class DamagedManifest(InputError):
    pass


def manifest_of(experiment: Experiment) -> Manifest:
    def digests(variant: Variant) -> Digests:
        skill = digest_of(experiment.skill_table(variant).job(experiment.seed)) if experiment.sampled else None
        return Digests(digest_of(variant.job(experiment.seed)), skill)

    return Manifest(experiment, list(map(digests, experiment.variants)))


def manifest_text(manifest: Manifest, complete: bool) -> str:
    experiment = manifest.experiment
    variants = [
        {"name": v.name, "family": v.family, "point": v.point, "data": digests._asdict(), "keys": v.spelled_out()}
        for v, digests in zip(experiment.variants, manifest.digests, strict=True)
    ]
    stored = {
        "format_version": FORMAT,
        "ludosim_version": manifest.version,
        "behavior_version": manifest.behavior,
        "tally_schema_version": TALLY_SCHEMA,
        "complete": complete,
        "experiment": {
            **{name: getattr(experiment, name) for name in _PLAIN_FIELDS},
            "stock_weights": experiment.stock_weights_in_play(),
            "skipped": experiment.skipped,
            "variants": variants,
        },
    }
    return json.dumps(stored, indent=1, ensure_ascii=False) + "\n"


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
        entry = stored["experiment"]
        weights = entry["stock_weights"] | entry["strategies"]
        experiment = Experiment(
            **{name: entry[name] for name in _PLAIN_FIELDS},
            variants=tuple(_variant(variant, weights) for variant in entry["variants"]),
            stock_weights=entry["stock_weights"],
            skipped=tuple(entry["skipped"]),
        )
        digests = [Digests(**variant["data"]) for variant in entry["variants"]]
        are_digests = all(
            re.fullmatch("[0-9a-f]+", digest) for pair in digests for digest in pair if digest is not None
        )
        if not (digests and are_digests and len(range(experiment.games)) and experiment.seed >= 0):
            raise ValueError
        return Manifest(experiment, digests, stored["behavior_version"], stored["ludosim_version"])
    except (KeyError, TypeError, ValueError, AttributeError):
        raise _damaged(folder / FILE) from None


def _variant(entry: dict[str, Any], weights: WeightsByName) -> Variant:
    keys = entry["keys"]
    rules = Rules(**{key: value for key, value in keys.items() if key not in TABLE_KEYS})
    players = tuple(find_strategy(name, rules.preset, weights) for name in keys["players"])
    table = Table(rules, len(players), keys["seats"])
    return Variant(entry["name"], table, players, keys["seating"], entry["family"], entry["point"])


def _damaged(path: Path) -> DamagedManifest:
    return DamagedManifest(
        f"{path}: is damaged, or is not ludosim's. If this is a run's folder, run its config.yaml into it again: "
        "the games that it holds are kept."
    )
