"""Draws each figure in docs/gallery, and writes the gallery's page: `python scripts/gallery.py`."""

from pathlib import Path

from visuals.figures import KINDS, Look, default_alt_text, read_figure, render
from visuals.figures.text.maths import written

GALLERY = Path(__file__).parents[1] / "docs" / "gallery"
IN_EVERY_LOOK = "tree-columns"
LANGUAGES = {"arabic": "ar", "chinese": "zh", "spanish": "es"}
"""By the last word of a file's name."""

OPENING = """# Gallery

Each figure is drawn from the file that its title links to. [Figures](../figures.md) gives the fields.
`python scripts/gallery.py` writes this page and its drawings.
"""


def files() -> dict[str, str]:
    """The name and text of every file that is made from the figures."""
    made: dict[str, str] = {}
    sections: dict[str, list[str]] = {name: [] for name in (*KINDS, "looks")}
    for path in sorted(GALLERY.glob("*.json")):
        figure = read_figure(path.name, path.read_bytes())
        language = LANGUAGES.get(path.stem.rpartition("-")[2], "en")
        looks = list(Look) if path.stem == IN_EVERY_LOOK else [Look.LIGHT]
        alt_text = escaped(default_alt_text(figure, language))
        for look, drawing in render(figure, looks=looks, language=language).drawings.items():
            name = f"{path.stem}.svg" if look is Look.LIGHT else f"{path.stem}.{look}.svg"
            made[name] = drawing.svg + "\n"
            picture = f"![{alt_text}]({name})\n"
            if look is Look.LIGHT:
                title = escaped(written(figure.title)) or path.stem
                sections[figure.kind].append(f"[{title}]({path.name})\n\n{picture}")
            if len(looks) > 1:
                sections["looks"].append(f"`{look}`\n\n{picture}")

    if empty := [name for name, entries in sections.items() if not entries]:
        raise SystemExit(f"docs/gallery needs an example for: {', '.join(empty)}.")
    parts = (part for name, entries in sections.items() for part in (f"## {name}\n", *entries))
    return made | {"README.md": "\n".join([OPENING, *parts])}


def escaped(text: str) -> str:
    return "".join("\\" + each if each in "[]<*_$\\" else each for each in text)


def main() -> None:
    made = files()
    for old in GALLERY.glob("*.svg"):
        old.unlink()
    for name, text in made.items():
        (GALLERY / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
