"""Windows writes the names in a zip in its country's DOS code page, and does not say which that is."""

import re
from collections.abc import Iterable
from itertools import islice
from urllib.parse import unquote

LATIN = "(?<![^ -~]{{3}})[{}](?![^ -~]{{3}})"
OWN_SCRIPT = "(?<![A-Za-z])[{}]++(?![A-Za-z])"
# Each code page's everyday letters. Of two that fit as well, the first is taken.
LETTERS = {
    "cp850": LATIN.format("àáâãäåæçèéêëíîïñóôõöøùúûüßÀÁÄÅÆÇÉÍÑÓÖØÚÜºª°"),
    "cp852": LATIN.format("áäâăąćčďéęěíîľłńňóôöőřśšşťţúüůűýźżžÁĆČÉÍŁÓÖŘŚŠÚÜŹŻŽ"),
    "cp857": LATIN.format("âçğıîöşüÇĞİÖŞÜ"),
    "cp866": OWN_SCRIPT.format("А-яЁёЄєЇїЎў№"),
    "cp737": OWN_SCRIPT.format("Ά-ώ"),
    "cp862": OWN_SCRIPT.format("א-ת"),
    "cp720": OWN_SCRIPT.format("ء-ي"),
}
# These have thousands, so their everyday letters are told by the bytes that they take.
PAIRS = {
    "cp949": rb"[\xa1\xa3\xb0-\xc8][\xa1-\xfe]",
    "cp932": rb"[\x81-\x83\x88-\x98].",
    "gbk": rb"[\xa1\xa3\xb0-\xd7][\xa1-\xfe]",
    "cp950": rb"[\xa1\xa4-\xc6].",
}
TEXT_FILES = (".md", ".markdown", ".txt", ".html", ".htm", ".ipynb", ".json")
SAMPLE = 20_000
MAX_TEXTS = 50


def code_page(names: Iterable[bytes], files: dict[str, bytes]) -> str:
    """The one that spells the names in everyday letters, and in those that the lessons themselves use."""
    parts = dict.fromkeys(part for name in names for part in name.split(b"/") if not part.isascii())
    sample = b"/".join(part[:255] for part in islice(parts, 200))
    texts = (content for path, content in files.items() if path.lower().endswith(TEXT_FILES))
    used = {c for text in islice(texts, MAX_TEXTS) for c in unquote(text[:SAMPLE].decode(errors="ignore"))}
    return max([*LETTERS, *PAIRS], key=lambda page: _fit(sample, page, used))


def _fit(names: bytes, page: str, used: set[str]) -> float:
    try:
        text = names.decode(page)
    except UnicodeError:
        return -1
    letters = [letter for letter in text if not letter.isascii()]
    if page in LETTERS:
        everyday = sum(map(len, re.findall(LETTERS[page], text)))
    else:
        everyday = sum(bool(re.fullmatch(PAIRS[page], c.encode(page, "replace"), re.DOTALL)) for c in letters)
    return (everyday + sum(letter in used for letter in letters)) / max(len(letters), 1)
