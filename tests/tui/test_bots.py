from ludosim import Rules
from ludosim.game.options import find_options
from ludosim.strategies.stock import BOT
from ludosim.tui.state.opening import Wishes, prepare
from ludosim.tui.state.save_format import read_save, write_save
from ludosim.tui.state.sitting import Sitting

OWN = {"mine": BOT}


def sitting_with_a_bot(store, choosers, steps=40):
    setup = prepare(store, Wishes(Rules("ludo:pieces_out=1"), 2, strategy="mine"), OWN, False).preferences.setup
    sitting = Sitting.begin(setup, OWN, seed=1)
    for _ in range(steps):
        if not sitting.mover.human:
            sitting.take_computer_step(choosers)
        elif sitting.match.state.must_roll:
            sitting.roll()
        else:
            sitting.end_turn()
    return sitting


def test_the_bot_makes_the_computers_moves(store):
    passing = sitting_with_a_bot(store, {"mine": lambda state: None})
    moving = sitting_with_a_bot(store, {"mine": lambda state: find_options(state).moves[0]})
    assert max(passing.match.state.position[1]) == 1 < max(moving.match.state.position[1])


def test_a_save_knows_its_bot_and_mixed_stands_in_where_that_is_absent(store):
    sitting = sitting_with_a_bot(store, {})
    assert read_save(write_save(sitting).encode()).bots == ["mine"] and max(sitting.match.state.position[1]) > 1
    store.keep_game(sitting)
    assert prepare(store, Wishes(), OWN, resume=True).warning == ""
    assert "mixed plays in place of the bot mine" in prepare(store, Wishes(), {}, resume=True).warning
