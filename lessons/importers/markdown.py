"""Markdown, in whatever dialect."""

from dataclasses import replace

from .decoding import decode
from .front_matter import describe, split_front_matter
from .lesson import ImportedLesson


def read(name: str, data: bytes) -> ImportedLesson:
    fields, body = split_front_matter(decode(name, data))
    return replace(describe(fields), body=body)
