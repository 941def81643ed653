"""`ludosim play`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ludosim.errors import InputError
from ludosim.rules.ruleset import Rules
from ludosim.rules.table import Table
from ludosim.runs.observer import Observer
from ludosim.strategies.stock import WeightsByName, tuned_name
from ludosim.tui.screens.play_app import PlayApp
from ludosim.tui.state.opening import Wishes, prepare
from ludosim.tui.state.sitting import Choosers, lacks_tuned
from ludosim.tui.state.store import Store

if TYPE_CHECKING:
    from ludosim.engine.bots import Bots


def play(
    rules: Rules | None = None,
    *,
    players: int | None = None,
    seats: Sequence[int] | None = None,
    handicap: Mapping[str, object] | None = None,
    strategy: str | None = None,
    own_strategies: WeightsByName | None = None,
    tuned: WeightsByName | None = None,
    observer: Observer | None = None,
    bots: "Bots | None" = None,
    seed: int | None = None,
    resume: bool = False,
) -> str:
    """Runs the game until the user quits, and returns a closing line, which may be empty.

    None means as remembered, or else the default. The player on the first seat has the `handicap`.
    `tuned` has the weights that a config pins, and `observer` watches the search for the first game's.
    Bad input raises InputError before the screen is touched.
    """
    store = Store.of_user()
    wishes = Wishes(rules, players, seats, strategy, seed, handicap)
    opening, found = prepare(store, wishes, own_strategies or {}, resume), dict(tuned or {})
    setup = opening.preferences.setup
    if opening.saved is None and lacks_tuned(setup, {**found, **opening.own_strategies}):
        from ludosim.studies.tuned import tuned_strategy  # other games start faster without the kernel

        found[tuned_name(setup.table())] = tuned_strategy(setup.rules, setup.table().seats, observer).written
    choosers = _choosers(bots, (opening.saved or opening.preferences).setup.table(), observer) if bots else {}
    app = PlayApp(replace(opening, tuned=found, choosers=choosers), store)
    app.run_to_end()
    if failure := app.game.bots_failure:
        raise InputError(f"{failure}\n{store.trouble or 'The game is saved. Mend the bot, and add --resume.'}")
    if not app.game.sitting.under_way:
        return ""
    return store.trouble or "The game is saved. `ludosim play --resume` continues it."


def _choosers(bots: "Bots", table: Table, observer: Observer | None) -> Choosers:
    from ludosim.engine.bots import bots_move, job_of_bots
    from ludosim.runs.workers import prepare_kernel

    prepare_kernel(job_of_bots(table), observer or Observer())
    return {name: partial(bots_move, bot) for name, bot in bots.items()}
