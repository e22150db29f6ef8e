"""A figure reduced to what its question gives."""

from visuals.figures import Figure


def as_question(figure: Figure) -> Figure:
    return figure


def givens_only(figure: Figure, stem: str) -> Figure | None:
    return None
