"""`ludosim play`."""

from dataclasses import replace

from ludosim.errors import InputError
from ludosim.players.roster import Roster
from ludosim.runs.observer import Observer
from ludosim.tui.screens.play_app import PlayApp
from ludosim.tui.state.opening import Wishes, prepare
from ludosim.tui.state.sitting import unready
from ludosim.tui.state.store import Store


def play(wishes: Wishes, roster: Roster | None = None, observer: Observer | None = None, resume: bool = False) -> str:
    """Runs the game until the user quits, and returns a closing line, which may be empty.

    `observer` watches the first game's computers learn. Bad input raises InputError before the screen is touched.
    """
    store = Store.of_user()
    opening = prepare(store, wishes, roster or Roster(), resume)
    saved = opening.saved
    if learners := unready(*((saved.setup, saved.roster) if saved else (opening.preferences.setup, opening.roster))):
        from ludosim.coach.coach import ready_roster  # other games start faster without the kernel

        if saved:
            saved.roster = ready_roster(saved.roster, learners, observer)
        else:
            opening = replace(opening, roster=ready_roster(opening.roster, learners, observer))
    if opening.roster.bots:
        from ludosim.engine.job import job_of_callers
        from ludosim.runs.workers import prepare_kernel

        prepare_kernel(job_of_callers((opening.saved or opening.preferences).setup.table()), observer or Observer())
    app = PlayApp(opening, store)
    app.run_to_end()
    app.game.tutor.watch.stop.set()
    if failure := app.game.bots_failure:
        raise InputError(f"{failure}\n{store.trouble or 'The game is saved. Mend the bot, and add --resume.'}")
    if not app.game.sitting.under_way:
        return ""
    return store.trouble or "The game is saved. `ludosim play --resume` continues it."
