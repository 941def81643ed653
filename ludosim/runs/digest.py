"""The name under which a job's games are stored: a digest of all that decides them."""

import hashlib
import json

from ludosim.analysis.tally import TALLY_SCHEMA
from ludosim.engine.job import Job
from ludosim.rules.ruleset import Rules, changes_from
from ludosim.strategies.features import FEATURES, PASS
from ludosim.version import BEHAVIOR


def digest_of(job: Job) -> str:
    """Settings, table, weights, seed and versions; never names."""
    table = job.table
    players = [
        {name: weight for name, weight in zip(FEATURES, weights.features, strict=True) if weight}
        | {PASS: weights.passing}
        for weights in job.players
    ]
    # Only what differs from ludo, so that a new setting leaves the digests of stored runs as they are.
    settings = changes_from(Rules("ludo"), table.rules) | {"pieces_to_win": table.pieces_needed}
    deciding = [BEHAVIOR, TALLY_SCHEMA, settings, table.seats, players, job.rotate, job.seed]
    return hashlib.sha256(json.dumps(deciding, sort_keys=True).encode()).hexdigest()[:20]
