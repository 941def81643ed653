"""A user at a headless terminal, who reads the screen, presses keys and clicks."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from rich.cells import cell_len

from ludosim.players.roster import Roster
from ludosim.tui.screens.play_app import PlayApp
from ludosim.tui.screens.table import BoardView
from ludosim.tui.state.opening import Opening, Wishes, prepare
from ludosim.tui.state.preferences import Manner, Preferences
from ludosim.tui.state.store import Store
from tests.tui.glance import without_rims


def headless(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def sitting(self):
        return self.app.game.sitting

    @property
    def match(self):
        return self.sitting.match

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    def text_of(self, selector):
        """What a widget shows, with its lines joined."""
        widget = next(each for each in self.app.screen.query(selector) if each.display)
        return " ".join(" ".join(strip.text for strip in widget.render_lines(widget.size.region)).split())

    @property
    def story(self):
        return self.text_of("Story")

    @property
    def dialog(self):
        """The heading of the open dialog, if there is one."""
        return next((box.border_title for box in self.app.screen.query("#dialog")), None)

    @property
    def refusal(self):
        return self.text_of("#refusal")

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def click(self, target, offset=(0, 0)):
        await self.pilot.click(target, offset=offset)
        await self.settle()

    async def click_text(self, text):
        """Clicks its last appearance."""
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.lines))) if text in line)
        await self.click(None, (cell_len(line[: line.rindex(text)]), y))

    async def click_die(self, die):
        await self.click("#dice", (4, 4 * die + 2))

    async def click_place(self, progress):
        """Clicks the middle of the place that the mover calls `progress`."""
        x, y = self._region(progress).center
        await self.click(BoardView, (int(x), int(y)))

    def place(self, progress):
        """What that place shows, without blanks and rims."""
        strips = self.app.screen.query_one(BoardView).render_lines(self._region(progress))
        return without_rims("".join(strip.text for strip in strips))

    async def choose(self, menu, label):
        await self.click(menu)
        overlay = self.app.focused
        labels = [str(option.prompt) for option in overlay.options]
        await self.click(overlay, (2, labels.index(label)))

    async def wait_for(self, condition):
        async with asyncio.timeout(20):
            while not condition():
                await self.pilot.pause(0.01)
        await self.settle()

    async def settle(self):
        """Waits until nothing is left to handle or lay out. The pilot alone guesses that from the CPU's load."""
        quiet_rounds = 0
        while quiet_rounds < 2:
            await self.pilot.pause(0)
            screen = self.app.screen
            busy = screen._layout_required or any(
                node.message_queue_size for node in (self.app, screen, *screen.query("*"))
            )
            quiet_rounds = 0 if busy else quiet_rounds + 1

    def _region(self, progress):
        scene, arrangement = self.app.screen.query_one(BoardView).shown
        return arrangement.scaled(arrangement.layout.region(scene.table, scene.mover, progress))


@asynccontextmanager
async def using(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        user = User(pilot)
        await user.settle()
        yield user


def playing(sitting, size=(80, 24), own=None, **manner):
    """Takes up this game."""
    preferences = Preferences(sitting.setup, Manner(**{"pace": "instant", **manner}))
    return using(
        PlayApp(Opening(preferences, Roster(own or {}), 1, sitting, resume=True, warning=""), Store.of_user()), size
    )


def starting(size=(80, 24), resume=False, **wishes):
    """Starts as the command does."""
    store = Store.of_user()
    return using(PlayApp(prepare(store, Wishes(**wishes), Roster(), resume), store), size)
