"""Finding one game of a stored run, to play it again from its seed."""

from dataclasses import dataclass, replace
from pathlib import Path

from ludosim.coach.coach import as_played
from ludosim.engine.job import Job
from ludosim.errors import InputError
from ludosim.experiment import OWN, Variant
from ludosim.game.match import Match
from ludosim.game.ruling import read_between
from ludosim.players.player import Player, play_out
from ludosim.rules.colors import SEAT_COLORS
from ludosim.runs.digest import digest_of
from ludosim.runs.manifest import read_manifest
from ludosim.runs.observer import Observer
from ludosim.runs.outcome import Outcome, load_outcome
from ludosim.spelling import quote
from ludosim.version import BEHAVIOR


@dataclass(frozen=True)
class Replay:
    variant: Variant
    job: Job
    number: int

    @property
    def title(self) -> str:
        return f"{self.variant.name}, game {self.number}"

    @property
    def strategies(self) -> list[str]:
        """In seat order, as this game seated them."""
        return [self.variant.players[listed] for listed in self.job.seated(self.number)]

    @property
    def players(self) -> list[Player]:
        return self.job.in_seats(self.number)

    @property
    def names(self) -> list[str]:
        return [SEAT_COLORS[seat - 1].name for seat in self.variant.table.seats]

    def start(self) -> Match:
        return self.job.match(self.number)

    def played(self) -> Match:
        return play_out(self.start(), self.players)


def find_replay(folder: Path, variant_name: str | None, game: str | None, longest: bool, observer: Observer) -> Replay:
    """With no `game`, the longest or else the shortest."""
    manifest = read_manifest(folder)
    if manifest.behavior != BEHAVIOR:
        raise InputError(
            f"{folder}: was played with behavior version {manifest.behavior}, and this ludosim has {BEHAVIOR}, so the "
            f"same seed would give another game. Use ludosim {manifest.version}, or run its config.yaml again."
        )
    experiment = manifest.experiment
    variant = experiment.variant(variant_name)
    if bots := [name for name in variant.strategy_names if name in experiment.roster.bots]:
        raise InputError(
            f"{folder}: the bot {quote(bots[0])} played in {quote(variant.name)}, and a run stores neither a bot's "
            "code nor its moves, so those games cannot be replayed. To watch it, use: ludosim play --bot"
        )
    if game is not None:
        number = read_between("--game", game, 0, experiment.games - 1)
    else:
        number = _extreme_game(load_outcome(manifest, folder, observer), variant, longest, folder, observer)
    roster = as_played(experiment.roster, ((name, variant.table) for name in variant.players), folder, observer)
    job = replace(experiment, roster=roster).job(variant)
    if job.experts and digest_of(job) != manifest.data[experiment.variants.index(variant)][OWN]:
        raise InputError(
            f"{folder}: has lost the network that played {quote(variant.name)}, and this ludosim learns another. "
            f"Use ludosim {manifest.version}, or run its config.yaml again."
        )
    return Replay(variant, job, number)


def _extreme_game(outcome: Outcome, variant: Variant, longest: bool, folder: Path, observer: Observer) -> int:
    tally = outcome.ledger_of(variant).tally()
    extreme = tally.longest if longest else tally.shortest
    if extreme is None:
        raise InputError(f"{folder}: holds no games of {variant.name} yet. Finish the run, or pick one with --game.")
    if shortfall := outcome.shortfall():
        observer.warn(shortfall)
    return extreme.game
