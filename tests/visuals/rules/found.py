"""Runs the rules over a few lines of Markdown."""

from lessons.text import parse
from visuals.rules import candidates_near, find_candidates


def found(body, language="en", **options):
    return find_candidates(parse(body), title="A lesson", language=language, **options)


def only(body, language="en"):
    (candidate,) = found(body, language)
    return candidate


def offered(body, block=0):
    return candidates_near(parse(body), block, title="A lesson", language="en")


def names(candidate):
    return candidate.figure.highlights()
