"""An experiment with its games: played now, or found in a folder."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import tallies_needed
from ludosim.experiment import OWN, SAMPLE, SAMPLED_GAMES, Experiment, Source, Variant
from ludosim.runs.dispatch import play_missing
from ludosim.runs.folder import DATA
from ludosim.runs.ledger import Ledger, Needs, gaps
from ludosim.runs.manifest import Manifest
from ludosim.runs.observer import Observer
from ludosim.runs.store import Shelf
from ludosim.runs.workers import Workers

Shelved = tuple[str, int]  # a ledger's digest, and its number of games


class Count(NamedTuple):
    found: int = 0
    wanted: int = 0

    def plus(self, found: int, wanted: int) -> "Count":
        return Count(self.found + found, self.wanted + wanted)


class Inventory:
    def __init__(self, sources: Iterable[tuple[str, Source, int]]) -> None:
        """Takes each source of each variant, with its name and the games found."""
        self.own = Count()
        self._by_purpose: dict[str, Count] = {}
        for name, source, found in sources:
            if name == OWN:
                self.own = self.own.plus(found, source.games)
            elif name != SAMPLE:
                self._by_purpose[source.purpose] = self._by_purpose.get(source.purpose, Count()).plus(
                    found, source.games
                )

    @property
    def is_empty(self) -> bool:
        return not any(count.found for count in (self.own, *self._by_purpose.values()))

    def aside(self) -> str:
        """The end of a sentence, about the side tables that are not whole."""
        return "".join(
            f", and {found:,} of the {wanted:,} further games that {purpose}"
            for purpose, (found, wanted) in self._by_purpose.items()
            if found < wanted
        )


@dataclass(frozen=True)
class Outcome:
    manifest: Manifest
    ledgers: list[dict[str, Ledger]]  # for each variant, by source

    @property
    def experiment(self) -> Experiment:
        return self.manifest.experiment

    def ledger_of(self, variant: Variant) -> Ledger:
        return self.ledgers[self.experiment.variants.index(variant)][OWN]

    @cached_property
    def comparison(self) -> Comparison:
        experiment, tally, variants = self.experiment, cache(Ledger.tally), []
        for variant, ledgers in zip(experiment.variants, self.ledgers, strict=True):
            sources = experiment.sources(variant)
            tallies = {name: tally(ledger, sources[name].games) for name, ledger in ledgers.items()}
            variants.append(Measured(experiment, variant, tallies))
        return Comparison(variants)

    def shortfall(self) -> str | None:
        """What a partial run lacks, in a sentence."""
        own, aside = self.inventory.own, self.inventory.aside()
        if own.found == own.wanted and not aside:
            return None
        return (
            f"This run is partial: it has {own.found:,} of its {own.wanted:,} games{aside}. Run it again to finish it."
        )

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(
            (name, measured.sources[name], played.tally.total("games"))
            for measured in self.comparison.variants
            for name, played in measured.played.items()
        )


def play_experiment(manifest: Manifest, folder: Path | None, workers: Workers, observer: Observer) -> Outcome:
    """Plays only the games that the folder, if there is one, does not already hold."""
    outcome = Outcome(manifest, _open_ledgers(manifest, folder, observer, may_write=True))
    # The variants' own games come first, since they say the most about a run that is cut short.
    own, every = (each[OWN] for each in outcome.ledgers), (one for each in outcome.ledgers for one in each.values())
    ledgers = list(dict.fromkeys([*own, *every]))
    missing = {ledger: [chunk.games for chunk in ledger.missing()] for ledger in ledgers}
    inventory = Inventory(
        (name, source, sum(map(len, gaps(missing[by_source[name]], range(source.games)))))
        for variant, by_source in zip(manifest.experiment.variants, outcome.ledgers, strict=True)
        for name, source in manifest.experiment.sources(variant).items()
    )
    if not inventory.is_empty:
        observer.tell(
            f"Found {inventory.own.found:,} of {inventory.own.wanted:,} games already played{inventory.aside()}."
        )
    observer.expect(sum(len(games) for ranges in missing.values() for games in ranges))
    play_missing(ledgers, workers, observer)
    return outcome


def load_outcome(manifest: Manifest, folder: Path, observer: Observer) -> Outcome:
    """Plays nothing and writes nothing."""
    return Outcome(manifest, _open_ledgers(manifest, folder, observer, may_write=False))


def _open_ledgers(
    manifest: Manifest, folder: Path | None, observer: Observer, may_write: bool
) -> list[dict[str, Ledger]]:
    """Sources that are the same games share a ledger, which counts what any of them needs."""
    experiment = manifest.experiment
    own = {digests[OWN] for digests in manifest.data}
    places: list[dict[str, Shelved]] = []
    seated: dict[Shelved, Variant] = {}
    needed: dict[tuple[Shelved, bool], set[str]] = defaultdict(set)  # of its sample, and of all its games
    for variant, digests in zip(experiment.variants, manifest.data, strict=True):
        places.append({})
        for name, source in experiment.sources(variant).items():
            if digest := digests.get(OWN if name == SAMPLE else name):  # a run may be older than a side table
                is_head = digest in own and source.games == SAMPLED_GAMES <= experiment.games
                places[-1][name] = place = digest, experiment.games if is_head else source.games
                seated.setdefault(place, source.variant)
                needed[place, name == SAMPLE] |= tallies_needed(experiment, variant, name)

    def open_ledger(place: Shelved) -> Ledger:
        digest, games = place
        shelf = Shelf(folder / DATA / digest, observer, may_write) if folder else None
        needs = Needs(frozenset(needed[place, False]), frozenset(needed[place, True]))
        keep = experiment.keep_games and digest in own and games == experiment.games
        return Ledger(experiment.job(seated[place]) if may_write else None, range(games), needs, keep, shelf)

    ledgers = {place: open_ledger(place) for place in seated}
    return [{name: ledgers[place] for name, place in each.items()} for each in places]
