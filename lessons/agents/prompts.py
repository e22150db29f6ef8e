"""Prompts are text files with `{{gaps}}`, so that a teacher can read what a model is told."""

import hashlib
import re
from pathlib import Path

_GAP = re.compile(r"\{\{(\w+)\}\}")


class Prompts:
    """The `.txt` files of one folder."""

    def __init__(self, folder: Path) -> None:
        self._texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt"))}
        self.version = hashlib.sha256(repr(self._texts).encode()).hexdigest()[:12]

    def fill(self, name: str, /, **values: object) -> str:
        """In one pass, so that a value that looks like a gap stays as it is."""
        text = _GAP.sub(lambda gap: str(values[gap[1]]), self._texts[name])
        return re.sub(r"\n{3,}", "\n\n", text).strip()
