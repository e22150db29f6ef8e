"""Where tools may read and write."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings

from lessons.errors import Cause, PictusError

_OUR_FOLDERS = ("assets", "assets/fonts", "previews", "zooms", "source", "figures")


class Workspace:
    def __init__(self, roots: Sequence[Path]) -> None:
        self.runs = Path(settings.PICTUS_HOME).resolve() / "runs"
        self.roots = [Path.cwd().resolve(), self.runs.parent, *(root.resolve() for root in roots)]

    def path(self, name: str | Path, *starts: Path) -> Path:
        """A relative name is tried from `starts`, and then from the working folder. Links are followed."""
        try:
            places = [(start / name).resolve() for start in (*starts, self.roots[0])]
            path = next((place for place in places if place.exists()), places[-1])
        except (OSError, ValueError, RuntimeError):
            raise PictusError("invalid_path", f"“{str(name)[:80]}” is not a usable path.") from None
        if not any(path.is_relative_to(root) for root in self.roots):
            roots = ", ".join(map(str, self.roots))
            message = f"“{name}” is outside the folders that this server may use: {roots}."
            raise PictusError("path_not_allowed", message, Cause.FORBIDDEN)
        return path

    def place(self, name: str, kind: str) -> Path:
        """The folder that the caller names, or a new one under runs/. A named one is not made yet."""
        if not name.strip():
            self.runs.mkdir(exist_ok=True)
            return Path(tempfile.mkdtemp(prefix=time.strftime(f"%Y%m%d-%H%M%S-{kind}-"), dir=self.runs))
        folder = self.path(name)
        if folder.exists() and not folder.is_dir():
            raise PictusError("invalid_path", f"“{name}” is a file; name a folder.")
        # A link among the files that tools write could lead outside.
        for inner in ("report.json", "plan.json", "deck.pdf", *_OUR_FOLDERS):
            for path in (self.path(folder / inner), *(folder / inner).glob("*.png")):
                self.path(path)
        return folder

    def folder(self, name: str, kind: str) -> Path:
        folder = self.place(name, kind)
        folder.mkdir(parents=True, exist_ok=True)
        return folder
