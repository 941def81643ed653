"""Running a config with no folder, and looking things up in its summary."""

import ludosim
from ludosim.analysis.comparison import Comparison
from ludosim.analysis.counting import tally_records
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import tallies_needed
from ludosim.config.load import load_experiment
from ludosim.engine.play import Records, play_games
from ludosim.experiment import OWN
from ludosim.pipeline import carry_out
from ludosim.runs.observer import Observer
from ludosim.runs.workers import worker_pool

OLD_SKILL = {"player": "mixed", "against": "random"}  # it needs no learning


def quick(config):
    """Unless it says otherwise, with the fastest players and no side tables."""
    strategy = {} if isinstance(config.get("players"), list) else {"strategy": "random"}
    return {"measures": "basic", **strategy, **config}


def run(**config):
    """The rows of a run with no folder. The sampled measures are left out unless asked for."""
    return ludosim.run(quick(config)).summary.to_dicts()


def row(rows, metric, of=None, variant=None):
    variant = variant or rows[0]["variant"]
    (found,) = (r for r in rows if (r["variant"], r["metric"], r["of"]) == (variant, metric, of))
    return found


def outcome_of(**config):
    experiment, _ = load_experiment(quick(config))
    with worker_pool(1, None, Observer()) as workers:
        return carry_out(experiment, None, False, workers, Observer())


def replications(count, **config):
    """So many comparisons of the config's `games` each, cut from one long run of the kernel."""
    experiment, _ = load_experiment(quick(config))
    size = experiment.games

    def measured(variant):
        job = experiment.job(variant)
        table = play_games(job, range(count * size)).table
        for start in range(0, count * size, size):
            records = Records(range(start, start + size), table[:, start : start + size], None)
            yield Measured(
                experiment, variant, {OWN: tally_records(job, records, tallies_needed(experiment, variant, OWN))}
            )

    return [Comparison(variants) for variants in zip(*map(measured, experiment.variants), strict=True)]
