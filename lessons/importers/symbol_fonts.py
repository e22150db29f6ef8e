"""Symbol and Wingdings draw other signs in the places of Latin letters: their "m" is a μ or a shape."""

from functools import cache

FONTS = {name.lower(): name for name in ("Symbol", "Webdings", "Wingdings", "Wingdings 2", "Wingdings 3")}
# Word may store a sign this far above its place, among Unicode's private characters.
PRIVATE = 0xF000


def as_drawn(text: str, font: str) -> str:
    name = FONTS.get(font.strip().lower())
    return text.translate(_signs(name)) if name else text


@cache
def _signs(font: str) -> dict[int, int]:
    from mammoth.docx.dingbats import dingbats

    signs = {place: sign for (name, place), sign in dingbats.items() if name == font}
    typed = {place: sign for place, sign in signs.items() if not chr(place).isspace()}
    return typed | {PRIVATE + place: sign for place, sign in signs.items()}
