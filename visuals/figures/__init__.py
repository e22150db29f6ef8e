"""A figure goes in; its drawings, its text equivalent and its findings come out."""

from visuals.figures.figure import Element, Figure
from visuals.figures.kinds import KINDS
from visuals.figures.parse import parse_figure

__all__ = ["KINDS", "Element", "Figure", "elements", "parse_figure"]


def elements(figure: Figure) -> list[Element]:
    """Everything that the figure says, to be traced to the lesson."""
    return figure.elements()
