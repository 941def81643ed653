"""`ludosim replay`."""

from collections.abc import Sequence

from ludosim.game.match import Match
from ludosim.strategies.weights import Weights
from ludosim.tui.screens.viewer import ReplayApp
from ludosim.tui.state.timeline import Timeline


def replay(match: Match, weights: Sequence[Weights], names: Sequence[str], title: str) -> None:
    """Shows a game from its start until the user quits. `weights` and `names` are by player, in seat order."""
    ReplayApp(Timeline(match, weights), names, title).run_to_end()
