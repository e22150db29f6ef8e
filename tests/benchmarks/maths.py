"""One look of a chart, graph or sketch with its checks, beside a bare matplotlib plot of the same data."""

import io
import random
import statistics
import time

import numpy as np
from matplotlib import rcParams
from matplotlib.figure import Figure

from visuals.figures import Look, parse_figure, render

ROUNDS = 5
_chance = random.Random(1)


def _numbers(count):
    """New data every time, so that no cache is measured."""
    return [round(_chance.uniform(10, 90), 1) for _ in range(count)]


def _chart(type, series, **fields):
    return {"kind": "chart", "type": type, "series": [series], **fields}


def _graph(*expressions, **fields):
    return {"kind": "function_graph", "expressions": expressions, **fields}


def bars():
    names, values = list("ABCDEF"), _numbers(6)
    return _chart("bar", {"x": names, "y": values}), lambda axes: axes.bar(names, values)


def histogram():
    values = _numbers(200)
    return _chart("histogram", {"values": values}), lambda axes: axes.hist(values)


def scatter_of_10000():
    xs, ys = _numbers(10_000), _numbers(10_000)
    return _chart("scatter", {"x": xs, "y": ys}), lambda axes: axes.scatter(xs, ys)


def hyperbola_and_line():
    a, x = _numbers(1)[0] / 20, np.linspace(-6, 6, 1201)
    figure = _graph(f"y=(x-1)/(x-{a})", "y=x/2", mark=["roots", "intersections"])
    return figure, lambda axes: axes.plot(x, (x - 1) / (x - a + 1e-9), x, x / 2)


def circle_and_line():
    [a], x = _numbers(1), np.linspace(-10, 10, 240)
    figure = _graph(f"x^2+y^2={a}", "y=x+1", mark=["intersections"])
    return figure, lambda axes: (axes.contour(x, x, x**2 + x[:, None] ** 2, [a]), axes.plot(x, x + 1))


def sketch():
    curves = [{"label": "Supply", "shape": "rising"}, {"label": "Demand", "shape": "falling"}]
    figure = {"kind": "sketch", "xLabel": "Quantity", "yLabel": "Price", "curves": curves}
    figure["points"] = [{"label": "E", "on": ["Supply", "Demand"]}]
    return figure, lambda axes: axes.plot([0, 1], [0, 1], [0, 1], [1, 0])


def _milliseconds(case):
    data, plot = case()
    started = time.process_time()
    render(parse_figure(data), looks=[Look.LIGHT])
    between = time.process_time()
    figure = Figure()
    plot(figure.subplots())
    figure.savefig(io.StringIO(), format="svg")
    return (between - started) * 1000, (time.process_time() - between) * 1000


def main():
    rcParams["svg.fonttype"] = "none"
    print("| Figure | Pictus | matplotlib | Ratio |\n|---|---|---|---|")
    for case in (bars, histogram, scatter_of_10000, hyperbola_and_line, circle_and_line, sketch):
        _, *rounds = (_milliseconds(case) for _ in range(ROUNDS + 1))
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        name = case.__name__.replace("_", " ")
        print(f"| {name} | {ours:.0f} ms | {theirs:.0f} ms | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
