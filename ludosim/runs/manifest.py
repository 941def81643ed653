"""`manifest.json`: the versions, whether the run is complete, and the experiment as it was played.

It names each variant's data by digest and holds every setting and weight. So a folder opens as it was, whatever
later happens to the presets, the stock strategies or the engine.
"""

import json
import re
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from ludosim.analysis.tally import TALLY_SCHEMA
from ludosim.errors import InputError
from ludosim.experiment.keys import TABLE_KEYS
from ludosim.experiment.model import OWN, SKILL, Experiment, Variant
from ludosim.rules.ruleset import as_stored_rules
from ludosim.rules.table import Table
from ludosim.runs.digest import digest_of
from ludosim.strategies.stock import WeightsByName, find_strategy
from ludosim.version import BEHAVIOR, VERSION

FILE = "manifest.json"
FORMAT = 1
_PLAIN_FIELDS = [field.name for field in fields(Experiment) if field.name != "variants"]


class Manifest(NamedTuple):
    experiment: Experiment
    data: list[dict[str, str]]  # for each variant, the digests of its own games and of its side tables, by name
    behavior: int = BEHAVIOR
    version: str = VERSION

    @property
    def digests(self) -> list[tuple[str, ...]]:
        return [tuple(by_name.values()) for by_name in self.data]


class DamagedManifest(InputError):
    pass


def manifest_of(experiment: Experiment) -> Manifest:
    def digests(variant: Variant) -> dict[str, str]:
        tables = {OWN: variant} | {name: side.variant for name, side in experiment.side_tables(variant).items()}
        return {name: digest_of(table.job(experiment.seed)) for name, table in tables.items()}

    return Manifest(experiment, list(map(digests, experiment.variants)))


def manifest_text(manifest: Manifest, complete: bool) -> str:
    experiment = manifest.experiment
    # Format 1 always names the skill table, and has null where there is none.
    data = [dict.fromkeys([OWN, SKILL]) | digests for digests in manifest.data]
    variants = [
        {"name": v.name, "family": v.family, "point": v.point, "data": digests, "keys": v.spelled_out()}
        for v, digests in zip(experiment.variants, data, strict=True)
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
        plain = {name: entry[name] for name in _PLAIN_FIELDS if name in entry}
        plain["skipped"] = tuple(plain.get("skipped", ()))
        bare = Experiment(**plain, variants=())
        experiment = replace(bare, variants=tuple(_variant(variant, bare.weights) for variant in entry["variants"]))
        digests = [{name: d for name, d in variant["data"].items() if d is not None} for variant in entry["variants"]]
        are_digests = all(OWN in each and all(re.fullmatch("[0-9a-f]+", d) for d in each.values()) for each in digests)
        if not (digests and are_digests and len(range(experiment.games)) and experiment.seed >= 0):
            raise ValueError
        return Manifest(experiment, digests, stored["behavior_version"], stored["ludosim_version"])
    except (KeyError, TypeError, ValueError, AttributeError):
        raise _damaged(folder / FILE) from None


def _variant(entry: dict[str, Any], weights: WeightsByName) -> Variant:
    keys = entry["keys"]
    rules = as_stored_rules({key: value for key, value in keys.items() if key not in TABLE_KEYS})
    players = tuple(find_strategy(name, rules.preset, weights) for name in keys["players"])
    table = Table(rules, len(players), keys["seats"])
    return Variant(entry["name"], table, players, keys["seating"], entry["family"], entry["point"])


def _damaged(path: Path) -> DamagedManifest:
    return DamagedManifest(
        f"{path}: is damaged, or is not ludosim's. If this is a run's folder, run its config.yaml into it again: "
        "the games that it holds are kept."
    )
