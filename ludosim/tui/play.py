"""`ludosim play`."""

from collections.abc import Mapping, Sequence

from ludosim.rules.ruleset import Rules
from ludosim.strategies.stock import WeightsByName
from ludosim.tui.screens.play_app import PlayApp
from ludosim.tui.state.opening import Wishes, prepare
from ludosim.tui.state.store import Store


def play(
    rules: Rules | None = None,
    *,
    players: int | None = None,
    seats: Sequence[int] | None = None,
    handicap: Mapping[str, object] | None = None,
    strategy: str | None = None,
    own_strategies: WeightsByName | None = None,
    seed: int | None = None,
    resume: bool = False,
) -> str:
    """Runs the game until the user quits, and returns a closing line, which may be empty.

    None means as remembered, or else the default. The player on the first seat has the `handicap`.
    Bad input raises InputError before the screen is touched.
    """
    store = Store.of_user()
    wishes = Wishes(rules, players, seats, strategy, seed, handicap)
    app = PlayApp(prepare(store, wishes, own_strategies or {}, resume), store)
    app.run_to_end()
    if not app.game.sitting.under_way:
        return ""
    return store.trouble or "The game is saved. `ludosim play --resume` continues it."
