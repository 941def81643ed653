"""`ludosim replay`."""

from collections.abc import Callable, Sequence

from ludosim.game.match import Match
from ludosim.strategies.weights import Weights
from ludosim.tui.screens.viewer import ReplayApp
from ludosim.tui.state.timeline import Timeline


def replay(make_match: Callable[[], Match], weights: Sequence[Weights], names: Sequence[str], title: str) -> None:
    """Shows a game from its start until the user quits. `weights` and `names` are by player, in seat order."""
    ReplayApp(Timeline(make_match(), weights), names, title).run_to_end()
