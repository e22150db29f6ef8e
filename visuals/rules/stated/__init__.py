"""The maths figures that a short text states outright. Its words are English; its notation is not.

A text that can be read in two ways gets no figure.
"""

from lessons.errors import PictusError
from visuals.figures import Figure, parse_figure
from visuals.figures.kinds.geometry import Geometry
from visuals.rules.stated.coordinates import planes
from visuals.rules.stated.data import charts
from visuals.rules.stated.functions import graphs
from visuals.rules.stated.triangles import triangles

LONGEST = 4000


def figures_stated(text: str, *, question: bool = False) -> list[Figure]:
    """At most one figure of each kind. For a `question`, each shows only what is given."""
    if len(text) > LONGEST:
        return []
    figures = []
    for reader in (charts, graphs, triangles, planes):
        # A reader offers its fullest reading first.
        for fields in reader(text, question):
            try:
                figure = parse_figure(fields)
                if isinstance(figure, Geometry):
                    figure.coordinates()
            except PictusError:
                continue
            figures.append(figure)
            break
    return figures
