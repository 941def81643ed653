"""The name under which a job's games are stored: a digest of all that decides them, and never of a name.

It covers every field of a job, and of its table, so none can be forgotten. Whatever is at its
neutral value is left out, so that a new setting, feature or field leaves the digests of stored runs as they are.
"""

import hashlib
import json
from dataclasses import fields
from typing import Any

from ludosim.analysis.tally import TALLY_SCHEMA
from ludosim.engine.job import Job
from ludosim.rules.settings import deciding_settings
from ludosim.version import BEHAVIOR


def digest_of(job: Job) -> str:
    rest = _not_neutral(job)
    rest |= _not_neutral(rest.pop("table"))
    deciding = [
        BEHAVIOR,
        TALLY_SCHEMA,
        deciding_settings(rest.pop("rules")),
        rest.pop("seats"),
        [player.digest for player in rest.pop("players")],
        rest.pop("rotate"),
        rest.pop("seed"),
    ]
    text = json.dumps([*deciding, rest] if rest else deciding, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _not_neutral(instance: Any) -> dict[str, Any]:
    values = ((field, getattr(instance, field.name)) for field in fields(instance))
    return {field.name: value for field, value in values if value != field.default}
