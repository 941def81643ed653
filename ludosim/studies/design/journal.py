"""The readings of a search, kept in the run's folder. The search is replayed from them, and so it resumes."""

import hashlib
import time
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ludosim.experiment.model import Experiment
from ludosim.files import write_atomically
from ludosim.runs.dispatch import SAVE_SECONDS
from ludosim.runs.folder import DATA
from ludosim.runs.manifest import manifest_of, manifest_text
from ludosim.runs.observer import Observer
from ludosim.studies.design.readings import Reading

_STORED = TypeAdapter(dict[str, Reading])


class Journal:
    def __init__(self, experiment: Experiment, folder: Path | None, observer: Observer) -> None:
        """Its file is named for all that decides a reading: the baseline, the goals, the pace and the seed."""
        deciding = manifest_text(manifest_of(replace(experiment, name="", question="", games=1)), complete=False)
        self._path = folder and folder / DATA / f"search-{hashlib.sha256(deciding.encode()).hexdigest()[:20]}.json"
        self.readings: dict[str, Reading] = {}
        if self._path and self._path.exists():
            try:
                self.readings = _STORED.validate_json(self._path.read_bytes())
                observer.tell(f"Found {len(self.readings):,} steps of the search already played.")
            except ValidationError:
                observer.warn(f"{self._path} is damaged. The search's games are played again.")
        self._saved, self._saved_at = len(self.readings), time.monotonic()

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at > SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        if self._path and len(self.readings) > self._saved:
            write_atomically(self._path, _STORED.dump_json(dict(sorted(self.readings.items()))))
        self._saved, self._saved_at = len(self.readings), time.monotonic()
