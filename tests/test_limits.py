"""Each limit at its edge. tests/services tries those on requests, and test_engines.py that on TeX's time."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from lessons.errors import PictusError
from tests.limits import LIMITS, graph
from visuals.figures import rendering


@pytest.fixture(scope="module")
def capped_run():
    command = [sys.executable, "-m", "tests.limits"]
    return subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[1])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory.")
@pytest.mark.parametrize("name", LIMITS)
def test_input_at_the_limit_is_taken_and_one_more_is_refused_within_the_cap(name, capped_run):
    results = dict(map(json.loads, capped_run.stdout.splitlines()))
    assert name in results, capped_run.stderr[-500:]
    assert results[name]["at"]["refusal"] is None
    assert LIMITS[name][2] in results[name]["over"]["refusal"]


def test_a_figure_may_take_five_seconds_to_draw(monkeypatch):
    def draw_in(seconds):
        clock = SimpleNamespace(thread_time=iter([0, seconds]).__next__)
        monkeypatch.setattr(rendering, "time", clock)
        graph(3, 2)

    draw_in(5)
    with pytest.raises(PictusError, match="limit of 5 seconds"):
        draw_in(5.01)
