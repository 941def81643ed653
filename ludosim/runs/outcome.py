"""An experiment with its games: played now, or found in a folder."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured, toughest
from ludosim.analysis.metrics import tallies_needed
from ludosim.experiment import (
    AGAIN,
    AGAINST,
    OWN,
    SAMPLE,
    SAMPLED_GAMES,
    SKILL,
    Experiment,
    Variant,
    side_name,
)
from ludosim.runs.dispatch import play_missing
from ludosim.runs.folder import DATA, sound_players
from ludosim.runs.ledger import Ledger, Needs, gaps
from ludosim.runs.manifest import Manifest
from ludosim.runs.observer import Observer
from ludosim.runs.store import Shelf
from ludosim.runs.workers import Workers
from ludosim.sources import Source, sources_of

Shelved = tuple[str, range]  # a ledger's digest, and its games
_SKILL_AGAIN = side_name(AGAIN, SKILL)


class Inventory:
    """The games that were found and wanted, by their source's purpose. The variants' own have none."""

    def __init__(self, experiment: Experiment, sources: Iterable[tuple[str, Source, int]]) -> None:
        """Takes each source of each variant, with its name and the games found."""
        self.found, self.wanted = Counter[str](), Counter[str]()
        # With one table to choose from, the games that measure skill are those that chose it.
        repeated = (SAMPLE,) if len(experiment.skill_against) > 1 else (SAMPLE, SKILL, _SKILL_AGAIN)
        for name, source, found in sources:
            if name not in repeated:
                self.found[source.purpose] += found
                self.wanted[source.purpose] += source.games

    @property
    def own(self) -> tuple[int, int]:
        return self.found[""], self.wanted[""]

    def aside(self) -> str:
        """The end of a sentence, about the side tables that are not whole."""
        return "".join(
            f", and {self.found[purpose]:,} of the {wanted:,} further games that {purpose}"
            for purpose, wanted in self.wanted.items()
            if purpose and self.found[purpose] < wanted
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
            sources = sources_of(experiment, variant)
            tallies = {name: tally(ledger, sources[name].games) for name, ledger in ledgers.items()}
            variants.append(Measured(experiment, variant, tallies))
        return Comparison(variants)

    def shortfall(self) -> str | None:
        """What a partial run lacks, in a sentence."""
        (found, wanted), aside = self.inventory.own, self.inventory.aside()
        if found == wanted and not aside:
            return None
        return f"This run is partial: it has {found:,} of its {wanted:,} games{aside}. Run it again to finish it."

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(
            self.experiment,
            (
                (name, measured.sources[name], played.tally.total("games"))
                for measured in self.comparison.variants
                for name, played in measured.played.items()
            ),
        )


def play_experiment(manifest: Manifest, folder: Path | None, workers: Workers, observer: Observer) -> Outcome:
    """Plays only the games that the folder, if there is one, does not already hold."""
    shelves = _Shelves(manifest, folder, observer, may_write=True)
    outcome = Outcome(manifest, shelves.ledgers)
    opened = shelves.open_first()
    # The variants' own games come first, since they say the most about a run that is cut short.
    ledgers = list(dict.fromkeys([*(each[OWN] for each in outcome.ledgers), *opened]))
    missing = {ledger: [chunk.games for chunk in ledger.missing()] for ledger in ledgers}
    inventory = Inventory(
        manifest.experiment,
        (
            (name, sources[name], sum(map(len, gaps(missing[ledger], sources[name].numbers))))
            for sources, by_source in zip(shelves.sources, outcome.ledgers, strict=True)
            for name, ledger in by_source.items()
        ),
    )
    if inventory.found.total():
        found, wanted = inventory.own
        observer.tell(f"Found {found:,} of {wanted:,} games already played{inventory.aside()}.")
    # Which table is toughest is not yet known, but it has as many games whichever it is.
    of_skill = (each[name] for each in shelves.sources for name in (SKILL, _SKILL_AGAIN) if name in each)
    measuring = sum(source.games for source in of_skill) if len(manifest.experiment.skill_against) > 1 else 0
    observer.expect(sum(len(games) for ranges in missing.values() for games in ranges) + measuring)
    play_missing(ledgers, workers, observer)
    later = shelves.open_toughest()
    if found := measuring - sum(len(chunk.games) for ledger in later for chunk in ledger.missing()):
        observer.advance(found)
    if later:
        play_missing(later, workers, observer)
    return outcome


def load_outcome(manifest: Manifest, folder: Path, observer: Observer) -> Outcome:
    """Plays nothing and writes nothing."""
    sound_players(folder, observer)
    shelves = _Shelves(manifest, folder, observer, may_write=False)
    shelves.open_first()
    shelves.open_toughest()
    return Outcome(manifest, shelves.ledgers)


class _Shelves:
    """Opens a run's ledgers. Sources that are the same games share one, which counts what any of them needs."""

    def __init__(self, manifest: Manifest, folder: Path | None, observer: Observer, may_write: bool) -> None:
        self._experiment, self._digests = manifest.experiment, manifest.data
        self._folder, self._observer, self._may_write = folder, observer, may_write
        self._opened: dict[Shelved, Ledger] = {}
        self.sources = [sources_of(self._experiment, variant) for variant in self._experiment.variants]
        self.ledgers: list[dict[str, Ledger]] = [{} for _ in self.sources]

    def open_first(self) -> list[Ledger]:
        """All but the games that measure skill. A run may be older than a side table, and have no digest for it."""
        return self._open(
            (at, name, source, digest)
            for at, sources in enumerate(self.sources)
            for name, source in sources.items()
            if (digest := self._digests[at].get(OWN if name == SAMPLE else name))
        )

    def open_toughest(self) -> list[Ledger]:
        """The games that measure skill, against the table that the first ones found toughest."""
        wanted = []
        for at, (variant, ledgers) in enumerate(zip(self._experiment.variants, self.ledgers, strict=True)):
            tallies = {name: ledger.tally() for name, ledger in ledgers.items() if AGAINST in name.split(":")[:2]}
            if rival := toughest(tallies, self._experiment):
                sources, against = sources_of(self._experiment, variant, rival), side_name(AGAINST, rival)
                for name, table in (SKILL, against), (_SKILL_AGAIN, side_name(AGAIN, against)):
                    if name in sources:
                        wanted.append((at, name, sources[name], self._digests[at][table]))
        return self._open(wanted)

    def _open(self, wanted: Iterable[tuple[int, str, Source, str]]) -> list[Ledger]:
        """Returns those that are new. Each entry is a variant's number, and a source with its name and digest."""
        experiment, own = self._experiment, {digests[OWN] for digests in self._digests}
        places: dict[tuple[int, str], Shelved] = {}
        seated: dict[Shelved, Source] = {}
        needed: dict[tuple[Shelved, bool], set[str]] = defaultdict(set)  # of its sample, and of all its games
        for at, name, source, digest in wanted:
            is_head = digest in own and source.numbers == range(SAMPLED_GAMES) and experiment.games >= SAMPLED_GAMES
            places[at, name] = place = digest, range(experiment.games) if is_head else source.numbers
            if place not in self._opened:
                seated.setdefault(place, source)
                needed[place, name == SAMPLE] |= tallies_needed(experiment, experiment.variants[at], name)
        for place, source in seated.items():
            digest, games = place
            shelf = Shelf(self._folder / DATA / digest, self._observer, self._may_write) if self._folder else None
            needs = Needs(frozenset(needed[place, False]), frozenset(needed[place, True]))
            keep = experiment.keep_games and digest in own and games == range(experiment.games)
            job = experiment.job(source.variant, source.mistakes) if self._may_write else None
            self._opened[place] = Ledger(job, games, needs, keep, shelf)
        for (at, name), place in places.items():
            self.ledgers[at][name] = self._opened[place]
        return [self._opened[place] for place in seated]
