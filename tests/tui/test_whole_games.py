from ludosim.game.match import Match
from ludosim.players.player import take_step
from ludosim.players.roster import Roster
from ludosim.tui.state.preferences import Manner, Preferences
from tests.tui.games import setup_of
from tests.tui.user import headless, starting

PARCHIS_SEED, LUDO_SEED = 36, 38  # short games


async def play_to_the_end(user, roll, move):
    """Moves the piece that is farthest along, with the first die that can."""
    while not user.match.state.over:
        if not user.text_of("#controls"):  # no button shows while the game goes on by itself
            await user.wait_for(lambda: user.match.state.over or user.text_of("#controls"))
        elif user.match.state.must_roll:
            await roll()
        else:
            await move(farthest(user.match))
    await user.wait_for(lambda: "Game Over" in user.screen)


def farthest(match):
    return max(match.options.moves, key=lambda move: move.origin)


def remember(store, monkeypatch, rules):
    monkeypatch.setattr("ludosim.tui.screens.game._READING_SECONDS", 0)
    setup = setup_of(rules, "hc")
    store.keep_preferences(Preferences(setup, Manner(pace="instant")))
    return setup


def without_a_screen(setup, seed):
    match = Match.begin(setup.table(), seed)
    while not match.state.over:
        if match.state.turn.player == 0 and not match.state.must_roll:
            match.play(farthest(match))
        else:
            take_step(match, Roster().player("mixed", match.table))
    return match


@headless
async def test_a_whole_game_of_parchis_is_played_by_keys(store, monkeypatch):
    expected = without_a_screen(remember(store, monkeypatch, "parchis"), PARCHIS_SEED)
    async with starting(seed=PARCHIS_SEED) as user:
        await user.press("enter")
        await play_to_the_end(user, lambda: user.press("space"), lambda move: user.press(str(move.piece.number + 1)))

        assert (user.match.state.position, user.match.state.rolls) == (expected.state.position, expected.state.rolls)
        assert f"{user.sitting.setup.players[expected.state.winner].label} wins!" in user.screen
        assert not store.game_file.exists()


@headless
async def test_a_whole_game_of_ludo_with_two_dice_is_played_by_clicks(store, monkeypatch):
    expected = without_a_screen(remember(store, monkeypatch, "ludo:dice=2"), LUDO_SEED)
    async with starting(seed=LUDO_SEED) as user:

        async def click_die_and_piece(move):
            if move.using != user.sitting.using:
                await user.click_die(user.sitting.tray.faces.index(move.using))
            await user.click_place(move.origin)

        await play_to_the_end(user, lambda: user.click_text("Roll"), click_die_and_piece)

        assert (user.match.state.position, user.match.state.rolls) == (expected.state.position, expected.state.rolls)
        assert user.match.state.winner == expected.state.winner
