"""The two files that outlive the program: the saved game and the preferences."""

import json
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pydantic import TypeAdapter

from ludosim.errors import InputError
from ludosim.files import user_folder, write_atomically
from ludosim.formats import MALFORMED, upgraded_preferences
from ludosim.spelling import printable
from ludosim.tui.state.preferences import Preferences
from ludosim.tui.state.save_format import OtherRelease, read_save, write_save
from ludosim.tui.state.sitting import Sitting

_PREFERENCES = TypeAdapter(Preferences)
_START_ANEW = "run `ludosim play` to start a new game"


class NothingSaved(InputError):
    pass


@dataclass
class Store:
    """Writing never raises, because a full disk is no reason to stop a game. `trouble` says what went wrong."""

    game_file: Path
    preferences_file: Path
    trouble: str = ""  # why the game is not saved

    @classmethod
    def of_user(cls) -> "Store":
        return cls(user_folder("data") / "game.json", user_folder("config") / "preferences.json")

    def load_preferences(self) -> Preferences:
        try:
            return _PREFERENCES.validate_python(upgraded_preferences(json.loads(self.preferences_file.read_bytes())))
        except (OSError, RecursionError, *MALFORMED):
            return Preferences()

    def keep_preferences(self, preferences: Preferences) -> None:
        with suppress(OSError):
            _write(self.preferences_file, _PREFERENCES.dump_json(preferences, indent=2))

    def load_game(self) -> Sitting:
        name = printable(str(self.game_file))
        try:
            return read_save(self.game_file.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            raise NothingSaved(f"{name}: there is no saved game to resume. {_START_ANEW.capitalize()}.") from None
        except OSError as error:
            problem = f"cannot be read ({error.strerror}). Check its permissions"
        except OtherRelease as error:
            problem = f"{error}. Continue it with the release that saved it"
        except ValueError as error:
            problem = f"is damaged ({str(error).rstrip('.')}). Restore a copy"
        raise InputError(f"{name}: the saved game {problem}, or {_START_ANEW}.")

    def keep_game(self, sitting: Sitting) -> None:
        """A finished game leaves nothing to resume."""
        try:
            if sitting.match.state.over:
                self.game_file.unlink(missing_ok=True)
            else:
                _write(self.game_file, write_save(sitting))
        except OSError as error:
            self.trouble = f"The game cannot be saved to {printable(str(self.game_file))}: {error.strerror}."
        else:
            self.trouble = ""

    def set_game_aside(self) -> Path | None:
        """Moves a save that cannot be opened out of the next game's way, and says where to."""
        names = (self.game_file.with_stem(f"unopened-{number}") for number in count(1))
        try:
            return self.game_file.rename(next(name for name in names if not name.exists()))
        except OSError:
            return None


def _write(path: Path, content: bytes | str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)
