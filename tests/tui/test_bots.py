from ludosim import Rules
from ludosim.players.roster import Roster
from ludosim.players.weights import scale
from ludosim.tui.state.opening import Wishes, prepare
from ludosim.tui.state.save_format import read_save, write_save
from ludosim.tui.state.sitting import Sitting

PASSING, MOVING = (Roster(bots={"mine": scale({"pass": weight})}) for weight in (1, -1))  # any player will do


def sitting_with_a_bot(store, roster, steps=40):
    setup = prepare(store, Wishes(Rules("ludo:pieces_out=1"), 2, strategy="mine"), roster, False).preferences.setup
    sitting = Sitting.begin(setup, roster, seed=1)
    for _ in range(steps):
        if not sitting.mover.human:
            sitting.take_computer_step()
        elif sitting.match.state.must_roll:
            sitting.roll()
        else:
            sitting.end_turn()
    return sitting


def test_the_bot_makes_the_computers_moves(store):
    passing, moving = (sitting_with_a_bot(store, roster).match.state.position[1] for roster in (PASSING, MOVING))
    assert max(passing) == 1 < max(moving)


def test_a_save_knows_its_bot_and_mixed_stands_in_where_that_is_absent(store):
    sitting = sitting_with_a_bot(store, PASSING)
    assert read_save(write_save(sitting).encode()).bots == ["mine"]
    store.keep_game(sitting)
    given, absent = (prepare(store, Wishes(), roster, resume=True) for roster in (PASSING, Roster()))
    assert given.warning == "" and "mixed plays in place of the bot mine" in absent.warning
    table = sitting.match.table
    assert given.saved.roster.player("mine", table) == PASSING.bots["mine"]
    assert absent.saved.roster.player("mine", table) == Roster().player("mixed", table)
