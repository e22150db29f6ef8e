"""The two programs that paint a deck."""

import shutil

from lessons.errors import Cause, PictusError

ENGINES = ("beamer", "typst")
TIME_LIMIT = 120
TEX_PACKAGES = "texlive-latex-recommended texlive-luatex texlive-pictures lmodern"


def choose_engine(name: str | None) -> str:
    """Beamer where TeX is installed, unless one is named."""
    from visuals.decks.engines.beamer import missing_tex

    if name and name not in ENGINES:
        raise PictusError("unknown_engine", f"There is no engine “{name[:40]}”; use beamer or typst.")
    if name == "typst":
        return name
    missing = missing_tex(shutil.which("lualatex"))
    if missing and name:
        message = f"Beamer needs {missing}; install TeX (on Debian: {TEX_PACKAGES}), or use the typst engine."
        raise PictusError("missing_tex", message, Cause.SYSTEM)
    return "typst" if missing else "beamer"
