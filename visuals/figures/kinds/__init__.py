"""The kinds of figure. Adding one is a module here and a line in `KINDS`."""

from visuals.figures.figure import Figure
from visuals.figures.kinds.chart import Chart
from visuals.figures.kinds.function_graph import FunctionGraph
from visuals.figures.kinds.geometry import Geometry
from visuals.figures.kinds.graph import Graph
from visuals.figures.kinds.mermaid import Mermaid
from visuals.figures.kinds.plane import Plane
from visuals.figures.kinds.png import Png
from visuals.figures.kinds.process import Process
from visuals.figures.kinds.sketch import Sketch
from visuals.figures.kinds.svg import Svg
from visuals.figures.kinds.table import Table
from visuals.figures.kinds.timeline import Timeline
from visuals.figures.kinds.tree import Tree

KINDS: dict[str, type[Figure]] = {
    "process": Process,
    "graph": Graph,
    "tree": Tree,
    "timeline": Timeline,
    "table": Table,
    "chart": Chart,
    "function_graph": FunctionGraph,
    "geometry": Geometry,
    "plane": Plane,
    "sketch": Sketch,
    "mermaid": Mermaid,
    "svg": Svg,
    "png": Png,
}
