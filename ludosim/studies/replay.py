"""Finding one game of a stored run, to play it again from its seed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from ludosim.coach.coach import ready_roster
from ludosim.engine.job import Job
from ludosim.errors import InputError
from ludosim.experiment import OWN, Variant
from ludosim.formats import upgraded_network
from ludosim.game.match import Match
from ludosim.game.ruling import read_between
from ludosim.players.player import Player, play_out
from ludosim.rules.colors import SEAT_COLORS
from ludosim.runs.digest import digest_of
from ludosim.runs.folder import sound_players
from ludosim.runs.manifest import Manifest, read_manifest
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
        return f"{self.variant.label}, game {self.number}"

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
    if bots := [name for name in variant.players if name in experiment.roster.bots]:
        raise InputError(
            f"{folder}: the bot {quote(bots[0])} played in {quote(variant.name)}, and a run stores neither a bot's "
            "code nor its moves, so those games cannot be replayed. To watch it, use: ludosim play --bot"
        )
    if game is not None:
        number = read_between("--game", game, 0, experiment.games - 1)
    else:
        number = _extreme_game(load_outcome(manifest, folder, observer), variant, longest, folder, observer)
    return Replay(variant, _job_as_played(manifest, variant, folder, observer), number)


def _job_as_played(manifest: Manifest, variant: Variant, folder: Path, observer: Observer) -> Job:
    """With the networks that played the variant's games. A lost one is learned again."""
    experiment, seats = manifest.experiment, [(name, variant.table) for name in variant.players]
    lessons = sorted({lesson.name for seat in seats if (lesson := experiment.roster.lesson(*seat))})
    if not lessons:
        return experiment.job(variant)

    def job_with(networks: Mapping[str, bytes]) -> Job:
        return replace(experiment, roster=replace(experiment.roster, networks=networks)).job(variant)

    files = sound_players(folder, observer)
    held = [[content for path, content in files.items() if path.name.startswith(name)] for name in lessons]
    if not all(held):
        learned = ready_roster(experiment.roster, seats, observer).networks
        held = [contents or [learned[name]] for name, contents in zip(lessons, held, strict=True)]
    # A folder that was run again may hold several for one lesson. The games' digest is of the bytes as stored.
    for contents in product(*held):
        networks = dict(zip(lessons, contents, strict=True))
        if digest_of(job_with(networks)) == manifest.data[experiment.variants.index(variant)][OWN]:
            return job_with({name: upgraded_network(content) for name, content in networks.items()})
    raise InputError(
        f"{folder}: has lost the network that played {quote(variant.name)}, and this ludosim learns another. "
        f"Use ludosim {manifest.version}, or run its config.yaml again."
    )


def _extreme_game(outcome: Outcome, variant: Variant, longest: bool, folder: Path, observer: Observer) -> int:
    tally = outcome.ledger_of(variant).tally()
    extreme = tally.longest if longest else tally.shortest
    if extreme is None:
        raise InputError(f"{folder}: holds no games of {variant.name} yet. Finish the run, or pick one with --game.")
    if shortfall := outcome.shortfall():
        observer.warn(shortfall)
    return extreme.game
