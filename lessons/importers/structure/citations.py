"""A citation's key as words. The bibliography is in another file, but keys mostly hold a name and a year."""

import re

NAME_AND_YEAR = re.compile(r"([^\W\d][^\d]*?)[-_.:]*((?:1[5-9]|20)\d\d|\d\d(?!\d))")


def cite(keys: str, *, in_brackets: bool = True) -> str:
    """`[@smith2020cells, p. 4]` becomes (Smith 2020, p. 4); `Smith.Jones.2020`, (Smith and Jones 2020)."""
    if "@" in keys:
        words = re.sub(r"-?@([\w:.+*-]*\w)", lambda key: _readable(key[1]), keys.strip("[]"))
    else:
        words = "; ".join(_readable(key.strip()) for key in keys.split(","))
    return f"({words})" if in_brackets else words


def _readable(key: str) -> str:
    match = NAME_AND_YEAR.match(key)
    names = [name[0].upper() + name[1:] for name in re.split(r"[._:*]+", match[1]) if name] if match else []
    if not match or not names:
        return key
    if len(names) > 2 or names[-1] == "Ea":
        return f"{names[0]} et al. {match[2]}"
    return f"{' and '.join(names)} {match[2]}"
