"""The JSON Schema of a whole config."""

from typing import Any

from ludosim.config.keys import HANDICAP_KEYS, SEARCH_KEYS, TABLE_KEYS, Keys
from ludosim.players.features import WEIGHABLE
from ludosim.players.naming import MOST_LOOKAHEAD
from ludosim.players.roster import Roster
from ludosim.rules.presets import presets
from ludosim.rules.settings import OWN_SETTINGS, Settings


def json_schema() -> dict[str, Any]:
    """For editors. It offers the plain spelling of each value; ludosim itself accepts more."""
    settings, keys = (_with_bounds(model.model_json_schema()["properties"]) for model in (Settings, Keys))
    for key in "name", "question", "precision", "players", "seats", "most_changes":
        del keys[key]["default"]
    preset = {"enum": list(presets()), "description": "The rule set that the other settings change."}
    built = _section(
        {
            "base": {"type": "string", "examples": Roster().names},
            "mistakes": {"type": ["number", "string"], "description": "The share of random choices, such as 40%."},
            "practice": {"type": ["integer", "string"], "description": "Games of self-play for expert, such as 1M."},
            "lookahead": {"enum": [*range(MOST_LOOKAHEAD + 1)], "description": "Rolls that expert looks ahead."},
        }
    ) | {"required": ["base"]}
    strategy = built | {"type": ["string", "object"], "examples": Roster().names}
    keys["strategy"] |= strategy
    keys["games"]["type"] = ["integer", "string"]
    keys["precision"]["type"] = "string"
    keys["players"] |= {"type": ["integer", "array"], "items": strategy}
    keys["cross_check"] |= {"type": ["array", "string"], "items": strategy}
    skill = _section({"player": strategy, "against": {"type": ["array", "string"], "items": strategy}})
    keys["skill"] = {"anyOf": [skill, {"const": "none"}], "description": keys["skill"]["description"]}
    own = {key: settings[key] for key in OWN_SETTINGS}
    keys["handicap"] = _section(own) | {"description": "The first listed player's own settings."}
    changes = {"preset": preset, **settings, **{key: keys[key] for key in TABLE_KEYS}}
    changes |= dict(zip(HANDICAP_KEYS, own.values(), strict=True))
    weights = _section({name: {"type": "number", "description": each.meaning} for name, each in WEIGHABLE.items()})
    in_short = {"type": "string", "examples": list(presets())}
    bounds = _section({side: {"type": ["number", "string"]} for side in ("min", "max")})
    goal = {"anyOf": [{"type": "string", "examples": ["at least 4", "at most 12", "24% to 26%", "maximize"]}, bounds]}
    goals = _named(goal, "What you want of the game: a metric, and its least or most value.")
    variant = _section(changes | {"goals": goals, "baseline": {"type": ["string", "null"]}})
    sections = {
        "rules": {"anyOf": [in_short, _section({"preset": preset, **settings})]},
        "variants": _named({"anyOf": [in_short, variant]}, "Changes to compare; the first is the baseline.")
        | {"type": ["object", "array", "null"], "items": in_short},
        "sweep": _section({key: {"type": "array", "items": schema} for key, schema in changes.items()}),
        "goals": goals,
        "search": _section({key: {"type": ["array", "string", "integer"]} for key in SEARCH_KEYS})
        | {"description": "What `design` may change: a list of values, or a range such as 7..13."},
        "strategies": _named({"anyOf": [weights, built]}, "Your own strategies: weights, or built on a base."),
        "stock_weights": _named(weights, "Pins stock strategies' weights. A run writes it into its config.yaml."),
    }
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "ludosim config"}
    return header | _section({"$schema": {"type": "string"}} | keys | sections)


def _with_bounds(schema: Any) -> Any:
    """Behind a validator of ours, pydantic leaves a bound under its own name, which no editor knows."""
    if isinstance(schema, dict):
        return {{"ge": "minimum", "le": "maximum"}.get(key, key): _with_bounds(part) for key, part in schema.items()}
    return list(map(_with_bounds, schema)) if isinstance(schema, list) else schema


def _section(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}


def _named(entry: dict[str, Any], description: str) -> dict[str, Any]:
    return {"type": ["object", "null"], "additionalProperties": entry, "description": description}
