"""A replayed game as lines of text, or as JSON."""

from collections.abc import Iterator
from typing import Any, assert_never

from ludosim.game import events
from ludosim.game.narration import narrate
from ludosim.game.position import write_position
from ludosim.game.record import record_of
from ludosim.game.ruling import move_as_json
from ludosim.runs.replay import Replay


def transcript_lines(replay: Replay) -> Iterator[str]:
    match, names = replay.played(), replay.names
    yield f"{replay.title} of seed {replay.seed}"
    yield ", ".join(f"{name}: {strategy.name}" for name, strategy in zip(names, replay.strategies, strict=True))
    rolls = 0
    for event in match.events:
        if isinstance(event, events.TurnBegan):
            continue
        rolls += isinstance(event, events.Rolled)
        number = rolls if isinstance(event, events.Rolled) else ""
        after = f"  [{write_position(event.move.position)}]" if isinstance(event, events.Moved) else ""
        yield f"{number:>5} {narrate(match.table, event, names)}{after}"
    record = record_of(match)
    yield f"Rolls: {record.rolls}. Turns: {record.turns}. Captures: {record.captures}."


def transcript_json(replay: Replay) -> dict[str, Any]:
    """Players count from 1, in seat order."""
    match = replay.played()
    record = record_of(match)
    return {
        "variant": replay.variant.name,
        "game": replay.number,
        "seed": replay.seed,
        "players": [strategy.name for strategy in replay.strategies],
        "first_player": record.first_player + 1,
        "winner": None if record.winner is None else record.winner + 1,
        **{count: getattr(record, count) for count in ("rolls", "turns", "captures", "dead_rolls")},
        "position": write_position(match.position),
        "events": list(map(_event_json, match.events)),
    }


def _event_json(event: events.Event) -> dict[str, Any]:
    match event:
        case events.RolledOff(faces):
            return {"event": "roll_off", "faces": {str(player + 1): face for player, face in faces.items()}}
        case events.TurnBegan(player):
            return {"event": "turn", "player": player + 1}
        case events.Rolled(player, dice):
            return {"event": "roll", "player": player + 1, "dice": dice}
        case events.ThirdSix(player, sent_back):
            return {"event": "third_six", "player": player + 1, "sent_back": sent_back is not None}
        case events.Moved(player, move):
            return {"event": "move", "player": player + 1, "is_bonus": move.is_bonus, **move_as_json(move)}
        case events.NoMoves(player, dice, bonus):
            return {"event": "no_moves", "player": player + 1, "dice": dice, "bonus": bonus}
        case events.Passed(player) | events.Resigned(player):
            return {"event": "pass" if isinstance(event, events.Passed) else "resign", "player": player + 1}
        case events.Ended(winner):
            return {"event": "end", "winner": None if winner is None else winner + 1}
    assert_never(event)
