"""Plants faults in 100 supported figures. `python -m tests.visuals.evidence.planting` prints the counts."""

import copy
import random
import re
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

from lessons.text import parse
from tests.visuals.evidence.elements import LESSONS
from tests.visuals.evidence.later_elements import LATER_LESSONS
from visuals.evidence import trace
from visuals.figures import parse_figure

ROOT = Path(__file__).parents[3]
NUMBER = re.compile(r"\d+(?:[.,]\d+| \d{3})*")
OTHER_MONTH = {"noviembre": "agosto", "agosto": "diciembre", "diciembre": "noviembre", "يناير": "مارس"}


def supported_figures(lessons, chance):
    """Each figure as the path of its lesson and its JSON."""
    pools = [(path, sort) for path, pool in lessons.items() for sort in pool if sort != "invented"]
    for path, sort in islice(cycle(pools), 100):
        pool = lessons[path][sort]
        parts = [text.split(" :: ") for text in chance.sample(pool, min(4, len(pool)))]
        if sort == "steps":
            steps = [dict(zip(("label", "detail"), part, strict=False)) for part in parts]
            yield path, {"kind": "process", "steps": steps}
        elif sort == "events":
            yield (
                path,
                {"kind": "timeline", "events": [{"when": when, "label": what} for when, what in parts]},
            )
        elif re.fullmatch(r"\d+(\.\d)?%?", parts[0][2]) and chance.random() < 0.5:
            row, column, cell = parts[0]
            series = {"name": column, "x": [row], "y": [cell.rstrip("%")]}
            yield path, {"kind": "chart", "type": "bar", "series": [series]}
        else:
            row, column, cell = parts[0]
            yield path, {"kind": "table", "columns": ["", column], "rows": [[row, cell]]}


def changed_numbers(text, lesson, chance):
    """Each number nudged, and swapped for one of the same length from elsewhere in the lesson."""
    for found in NUMBER.finditer(text):
        value = [int(digit) for digit in found[0] if digit.isdigit()]
        others = sorted(
            other
            for other in set(NUMBER.findall(lesson))
            if len(other) == len(found[0]) and [int(digit) for digit in other if digit.isdigit()] != value
        )
        for other in [found[0][:-1] + str((value[-1] + 1) % 10), *chance.sample(others, min(2, len(others)))]:
            yield text[: found.start()] + other + text[found.end() :]
    yield from (text.replace(month, other) for month, other in OTHER_MONTH.items() if month in text)


def faults(figure, invented, lesson, chance):
    """Each fault as its sort, the key of the spoiled element, and the field's path and new value."""
    if figure["kind"] == "chart":
        for value in changed_numbers(figure["series"][0]["y"][0], lesson, chance):
            yield "numbers", "series.0.y.0", ("series", 0, "y"), [value.replace(",", ".").replace(" ", "")]
        yield "labels", "series.0.y.0", ("series", 0, "x"), [invented]
        return
    if figure["kind"] == "table":
        for cell in changed_numbers(figure["rows"][0][1], lesson, chance):
            yield "numbers", "rows.0.1", ("rows", 0, 1), cell
        yield "labels", "rows.0.0", ("rows", 0, 0), invented
        return
    field = "steps" if figure["kind"] == "process" else "events"
    yield "labels", f"{field}.0", (field, 0, "label"), invented
    for n, event in enumerate(figure.get("events", ())):
        for when in changed_numbers(event["when"], lesson, chance):
            yield "dates", f"events.{n}", ("events", n, "when"), when


def measure(lessons=LESSONS, seed=1):
    """For each sort of case, whether the check got each distinct one right."""
    chance, results = random.Random(seed), defaultdict(dict)
    for path, figure in supported_figures(lessons, chance):
        lesson = (ROOT / path).read_text(encoding="utf-8")
        document = parse(lesson)
        for entry in trace(parse_figure(figure), document).evidence:
            results["true elements"][path, entry.element] = entry.quote is not None
        invented = chance.choice(lessons[path]["invented"])
        for sort, key, (field, n, part), value in faults(figure, invented, lesson, chance):
            spoiled = copy.deepcopy(figure)
            spoiled[field][n][part] = value
            found = {f.element: f.severity for f in trace(parse_figure(spoiled), document).findings}
            caught = key in found if sort == "labels" else found.get(key) == "error"
            results[sort][path, str(spoiled[field][n])] = caught
    return results


def report(name, lessons):
    print(name)
    for sort, cases in measure(lessons).items():
        print(f"  {sort}: {sum(cases.values())} right of {len(cases)}")
        for (_, case), right in cases.items():
            if not right:
                print(f"    {case}")


if __name__ == "__main__":
    report("Lessons on which the check was tuned", LESSONS)
    report("Later lessons", LATER_LESSONS)
