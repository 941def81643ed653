"""Running a config with no folder, and looking things up in its summary."""

import ludosim
from ludosim.experiment.load import load_experiment
from ludosim.pipeline import carry_out
from ludosim.runs.observer import Observer
from ludosim.runs.workers import hire


def run(**config):
    """The rows of a run with no folder. The sampled measures are left out unless asked for."""
    return ludosim.run({"measures": "basic", **config}).summary.to_dicts()


def row(rows, metric, of=None, variant=None):
    variant = variant or rows[0]["variant"]
    (found,) = (r for r in rows if (r["variant"], r["metric"], r["of"]) == (variant, metric, of))
    return found


def outcome_of(**config):
    experiment, _ = load_experiment({"measures": "basic", **config})
    with hire(1, None, Observer()) as workers:
        return carry_out(experiment, None, False, workers, Observer())
