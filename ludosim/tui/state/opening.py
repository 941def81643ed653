"""What the program starts with, from the command line's wishes and what is on disk."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ludosim.errors import InputError
from ludosim.players.roster import Roster
from ludosim.rules.ruleset import ImpossibleRules, Rules, in_short
from ludosim.rules.table import read_handicap
from ludosim.spelling import join_words, printable
from ludosim.tui.state.players import DEFAULT_STRATEGY, Player
from ludosim.tui.state.preferences import Preferences, Setup
from ludosim.tui.state.sitting import Sitting
from ludosim.tui.state.store import NothingSaved, Store


@dataclass(frozen=True)
class Wishes:
    """None means as remembered."""

    rules: Rules | None = None
    players: int | None = None
    seats: Sequence[int] | None = None
    strategy: str | None = None
    seed: int | None = None
    handicap: Mapping[str, object] | None = None  # the remembered one goes with the remembered rules
    listed: tuple[str | None, ...] = ()  # each player's strategy, or None for a human


@dataclass(frozen=True)
class Opening:
    preferences: Preferences
    roster: Roster
    seed: int
    saved: Sitting | None  # a game to continue
    resume: bool  # without asking
    warning: str


def prepare(store: Store, wishes: Wishes, roster: Roster, resume: bool) -> Opening:
    """Raises InputError if the wishes cannot be met."""
    if resume and wishes != Wishes():
        raise InputError(
            "--resume continues the saved game as it was, so it takes no rules, players, strategy or seed. "
            "Leave them out, or leave out --resume."
        )
    remembered = store.load_preferences()
    setup = with_known_strategies(_as_wished(remembered.setup, wishes, roster), roster)
    saved, warning = (store.load_game(), "") if resume else _unfinished_game(store)
    if absent := [printable(name) for name in (saved.bots if saved else ()) if name not in roster.bots]:
        warning = (
            f"In the saved game, {DEFAULT_STRATEGY} plays in place of the bot {join_words(absent)}. "
            "To have it back, quit, and give --bot again."
        )
    if saved:
        saved.roster = replace(saved.roster, bots={name: roster.bots[name] for name in {*saved.bots} & {*roster.bots}})
    seed = secrets.randbits(64) if wishes.seed is None else wishes.seed
    return Opening(replace(remembered, setup=setup), roster, seed, saved, resume, warning)


def with_known_strategies(setup: Setup, roster: Roster) -> Setup:
    """A remembered strategy may have come from a config that is not given today."""

    def known(player: Player) -> Player:
        try:
            return replace(player, strategy=roster.read_name(player.strategy))
        except ValueError:
            return replace(player, strategy=DEFAULT_STRATEGY)

    return replace(setup, players=tuple(map(known, setup.players)))


def _as_wished(remembered: Setup, wishes: Wishes, roster: Roster) -> Setup:
    as_last_time = wishes.rules is None and wishes.handicap is None
    handicap = remembered.handicap if as_last_time else read_handicap(wishes.handicap or {})
    try:
        setup = remembered.fitted(wishes.rules or remembered.rules, handicap, wishes.players, wishes.seats)
    except ImpossibleRules as error:
        if wishes.rules is not None:
            raise
        last = ":".join(in_short(remembered.rules))
        raise InputError(
            f"{error} The rules are {last}, as last time. To play others, name them after `play`."
        ) from None
    if wishes.listed:
        try:
            players = [
                replace(player, human=False, strategy=roster.read_name(name)) if name else replace(player, human=True)
                for player, name in zip(setup.players, wishes.listed, strict=True)
            ]
        except ValueError as error:
            raise InputError(f"--players {error}") from None
        return replace(setup, players=tuple(players))
    if wishes.strategy is None:
        return setup
    return replace(setup, players=tuple(replace(player, strategy=wishes.strategy) for player in setup.players))


def _unfinished_game(store: Store) -> tuple[Sitting | None, str]:
    """The saved game if it is worth offering, and a warning if it cannot be opened."""
    try:
        saved = store.load_game()
    except NothingSaved:
        return None, ""
    except InputError:
        kept = store.set_game_aside()
        return None, f"The saved game cannot be opened. It is kept as {printable(str(kept))}." if kept else ""
    return saved if saved.under_way else None, ""
