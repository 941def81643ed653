"""How a run tells of its progress."""

import warnings


class Observer:
    """This one stays quiet but for warnings. The command line has one with a progress bar."""

    is_watched = False  # a person waits at a terminal

    def tell(self, message: str) -> None:
        """Something that is worth knowing, and no fault."""

    def warn(self, message: str) -> None:
        warnings.warn(message, stacklevel=2)

    def expect(self, games: int) -> None:
        """So many games are about to be played."""

    def expect_at_most(self, games: int) -> None:
        """A search is about to play so many, or fewer."""
        self.expect(games)

    def advance(self, games: int) -> None:
        """So many more are done."""
