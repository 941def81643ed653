"""An experiment with its games: played now, or found in a folder."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.experiment.model import SAMPLED_GAMES, Experiment, Variant
from ludosim.runs.dispatch import play_missing
from ludosim.runs.folder import DATA
from ludosim.runs.ledger import Ledger
from ludosim.runs.manifest import Manifest
from ludosim.runs.observer import Observer
from ludosim.runs.store import Shelf
from ludosim.runs.workers import Workers


@dataclass(frozen=True)
class Outcome:
    manifest: Manifest
    ledgers: dict[str, Ledger]  # by digest

    @property
    def experiment(self) -> Experiment:
        return self.manifest.experiment

    def ledger_of(self, variant: Variant) -> Ledger:
        return self.ledgers[self.manifest.digests[self.experiment.variants.index(variant)].games]

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(
            [
                Measured(
                    variant,
                    self.ledgers[digests.games].tally(),
                    self.ledgers[digests.skill].sampled_tally() if digests.skill else None,
                    self.experiment.seconds_per_roll,
                )
                for variant, digests in zip(self.experiment.variants, self.manifest.digests, strict=True)
            ]
        )

    def shortfall(self) -> str | None:
        """What a partial run lacks, in a sentence."""
        games, variants = self.experiment.games, self.comparison.variants
        tallies = [(measured.tally, games) for measured in variants]
        tallies += [(measured.skill, min(games, SAMPLED_GAMES)) for measured in variants if measured.skill]
        found, wanted = sum(tally.total("games") for tally, _ in tallies), sum(count for _, count in tallies)
        if found == wanted:
            return None
        return f"This run is partial: it has {found:,} of its {wanted:,} games. Run it again to finish it."


def play_experiment(manifest: Manifest, folder: Path | None, workers: Workers, observer: Observer) -> Outcome:
    """Plays only the games that the folder, if there is one, does not already hold."""
    ledgers = _open_ledgers(manifest, folder, observer, may_write=True)
    wanted = sum(len(ledger.games) for ledger in ledgers.values())
    missing = sum(len(chunk.games) for ledger in ledgers.values() for chunk in ledger.missing())
    if missing < wanted:
        observer.tell(f"Found {wanted - missing:,} of {wanted:,} games already played.")
    observer.expect(missing)
    play_missing(list(ledgers.values()), workers, observer)
    return Outcome(manifest, ledgers)


def load_outcome(manifest: Manifest, folder: Path, observer: Observer) -> Outcome:
    """Plays nothing and writes nothing."""
    return Outcome(manifest, _open_ledgers(manifest, folder, observer, may_write=False))


def _open_ledgers(manifest: Manifest, folder: Path | None, observer: Observer, may_write: bool) -> dict[str, Ledger]:
    """One for each digest, so that variants and skill tables that play the same games share them."""
    experiment = manifest.experiment
    ledgers: dict[str, Ledger] = {}

    def open_ledger(digest: str, variant: Variant, games: int, watched: bool, keep: bool) -> None:
        if digest not in ledgers:
            shelf = Shelf(folder / DATA / digest, observer, may_write) if folder else None
            ledgers[digest] = Ledger(variant.job(experiment.seed), range(games), watched, keep, shelf)

    listed = list(zip(experiment.variants, manifest.digests, strict=True))
    for variant, digests in listed:
        open_ledger(digests.games, variant, experiment.games, experiment.sampled, experiment.keep_games)
    for variant, digests in listed:
        if digests.skill:
            open_ledger(
                digests.skill, experiment.skill_table(variant), min(experiment.games, SAMPLED_GAMES), False, False
            )
    return ledgers
