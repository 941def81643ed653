"""Users' names as labels: wrapped to fit, and in a font that has their letters."""

from collections.abc import Iterable, Mapping

from matplotlib import font_manager

from ludosim.report.console import wrapped

_MOST_LINES = 3


class Labels:
    """A name that must be cut short, or that no installed font can draw, goes by its number in the report."""

    def __init__(self, stand_ins: Mapping[str, str], others: Iterable[str]) -> None:
        self._numbers = dict(stand_ins)
        fresh = [name for name in dict.fromkeys(others) if name not in self._numbers]
        self._numbers |= {name: f"name {number}" for number, name in enumerate(fresh, 1)}
        self.fonts, self._undrawable = _find_fonts(set("".join(self._numbers)))
        self.replaced: dict[str, str] = {}  # each stand-in that was used, and its name

    def __call__(self, name: str, width: int = 30, most_lines: int = _MOST_LINES) -> str:
        if self._undrawable.isdisjoint(name):
            lines = wrapped(name, width)
            if len(lines) <= most_lines:
                return "\n".join(lines)
            if name not in self._numbers:
                return "\n".join(lines[:most_lines]) + "…"
            lines = [f"{self._numbers[name]}:", *lines[: most_lines - 2], lines[most_lines - 2] + "…"]
        else:
            lines = [self._numbers[name]]
        self.replaced[self._numbers[name]] = name
        return "\n".join(lines)


def _find_fonts(letters: set[str]) -> tuple[list[str], set[str]]:
    """Installed fonts that draw what the usual one cannot, and the letters that none of them has."""
    missing = letters - _drawn_by("DejaVu Sans", letters)
    fonts = []
    families = {entry.name for entry in font_manager.fontManager.ttflist} if missing else set()
    # The Last Resort font has every letter, as a box. The others that are left out are for formulas.
    usable = (name for name in families if not name.startswith(("Last Resort", "LastResort", ".", "STIX", "cm")))
    for family in sorted(usable, key=lambda name: ("Sans" not in name, len(name), name)):
        if missing and (drawn := _drawn_by(family, missing)):
            fonts.append(family)
            missing -= drawn
    return fonts, missing


def _drawn_by(family: str, letters: set[str]) -> set[str]:
    try:
        path = font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
        font = font_manager.get_font(path)
    except (ValueError, OSError, RuntimeError):  # a font that is damaged, or gone since matplotlib listed it
        return set()
    return {letter for letter in letters if font.scalable and font.get_char_index(ord(letter))}
