"""A replayed game as lines of text, or as JSON."""

from collections.abc import Iterator
from typing import Any, assert_never

from ludosim.engine.evaluator import Evaluator
from ludosim.game import events
from ludosim.game.ending import points_of
from ludosim.game.narration import narrate
from ludosim.game.position import write_position
from ludosim.game.record import record_of
from ludosim.game.ruling import move_as_json
from ludosim.game.state import State
from ludosim.studies.replay import Replay


def transcript_lines(replay: Replay, evaluator: Evaluator | None = None) -> Iterator[str]:
    match, names = replay.played(), replay.names
    yield f"{replay.title} of seed {replay.job.seed}"
    yield ", ".join(f"{name}: {strategy}" for name, strategy in zip(names, replay.strategies, strict=True))
    if match.table.handicap:
        yield f"{names[match.table.handicapped]} has the handicap."
    rolls = 0
    for event in match.events:
        if isinstance(event, events.TurnBegan):
            if evaluator:
                chances = zip(names, evaluator.of_state(event.state), strict=True)
                yield f"{'':>5} Chances: {', '.join(f'{name} {chance:.0%}' for name, chance in chances)}."
            continue
        rolls += isinstance(event, events.Rolled)
        number = rolls if isinstance(event, events.Rolled) else ""
        after = f"  [{event.move.position_text}]" if isinstance(event, events.Moved) else ""
        yield f"{number:>5} {narrate(match.table, event, names)}{after}"
    record = record_of(match)
    yield f"Rolls: {record.rolls}. Turns: {record.turns}. Captures: {record.captures}."


def transcript_json(replay: Replay, evaluator: Evaluator | None = None) -> dict[str, Any]:
    """Players count from 1, in seat order."""
    match = replay.played()
    record, state = record_of(match), match.state
    return {
        "variant": replay.variant.name,
        "game": replay.number,
        "seed": replay.job.seed,
        "players": replay.strategies,
        "first_player": record.first_player + 1,
        "winner": None if state.winner is None else state.winner + 1,
        **(_standing(state) if state.table.ranks or state.table.rules.teams else {}),
        **({"handicapped": state.table.handicapped + 1} if state.table.handicap else {}),
        **{count: getattr(record, count) for count in ("rolls", "turns", "captures", "dead_rolls")},
        "position": write_position(state.position, state.captures),
        "events": [_event_json(event) | _chances(event, evaluator) for event in match.events],
    }


def _chances(event: events.Event, evaluator: Evaluator | None) -> dict[str, Any]:
    if not (evaluator and isinstance(event, events.TurnBegan)):
        return {}
    return {"chances": [round(chance, 4) for chance in evaluator.of_state(event.state)]}


def _standing(state: State) -> dict[str, Any]:
    return {
        "places": state.places and state.table.by_side(state.places),
        "points": [points_of(state, player) for player in range(state.table.players)],
    }


def _event_json(event: events.Event) -> dict[str, Any]:
    match event:
        case events.RolledOff(faces):
            return {"event": "roll_off", "faces": {str(player + 1): face for player, face in faces.items()}}
        case events.TurnBegan(player):
            return {"event": "turn", "player": player + 1}
        case events.Rolled(player, dice, bottoms, out_of_pity):
            return {
                "event": "roll",
                "player": player + 1,
                "dice": dice,
                **_those_set(bottoms=bottoms, pity=out_of_pity),
            }
        case events.ThirdSix(player, sent_back, undone):
            penalty = {"sent_back": sent_back is not None, **_those_set(undone=undone)}
            return {"event": "third_six", "player": player + 1, **penalty}
        case events.ThirdDoubles(player, sent_back):
            return {"event": "third_doubles", "player": player + 1, "sent_back": sent_back is not None}
        case events.Finished(player, place):
            return {"event": "finish", "player": player + 1, "place": place}
        case events.Moved(player, move):
            return {"event": "move", "player": player + 1, "is_bonus": move.is_bonus, **move_as_json(move)}
        case events.NoMoves(player, dice, bonus):
            return {"event": "no_moves", "player": player + 1, "dice": dice, "bonus": bonus}
        case events.Passed(player) | events.Resigned(player):
            return {"event": "pass" if isinstance(event, events.Passed) else "resign", "player": player + 1}
        case events.Ended():
            return {"event": "end", "winner": None if event.winner is None else event.winner + 1}
    assert_never(event)


def _those_set(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
