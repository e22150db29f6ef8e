"""A site of 5,000 lessons and 50,000 aids beside one a tenth its size: `python -m tests.benchmarks.scale`."""

import statistics
import time
from contextlib import ExitStack

from tests.benchmarks.queue import grow
from tests.services.stack import both_stacks, sign_in

SIZES, AIDS_A_LESSON, ROUNDS = (5_000, 50_000), 10, 60
PAGES = {
    "Lesson page": ("reader", "/lessons/{lesson}/"),
    "Queue": ("editor", "/admin/visuals/visualaid/"),
    "API: a lesson": ("reader", "/api/lessons/{lesson}"),
    "API: a lesson's aids": ("reader", "/api/lessons/{lesson}/visual-aids"),
    "API: the queue": ("editor", "/api/visual-aids?status=waiting"),
    "API: all aids": ("editor", "/api/visual-aids"),
}


def fill(size):
    """Runs inside the site. Half of the aids are live, and half wait for review."""
    from django.db import connection

    from visuals.models import VisualAid

    for aid in list(VisualAid.objects.all()):
        grow(aid, size // 2 - 1, aids_a_lesson=AIDS_A_LESSON, looks=["light"])
    if connection.vendor == "postgresql":
        # Autovacuum would do this within a minute.
        connection.cursor().execute("VACUUM ANALYZE")


def site_of(stack, size):
    """A function that times one request for a page."""
    lesson, other = stack.add_lessons(2)
    stack.add_live_aid(lesson)
    stack.add_aid(other)
    stack.run("shell", "--command", f"from tests.benchmarks.scale import fill; fill({size})")
    assert stack.get("/visual-aids")["count"] == size
    clients = {"reader": stack.client(), "editor": stack.client()}
    sign_in(clients["editor"], "editor0")

    def seconds(who, path):
        started = time.perf_counter()
        assert clients[who].get(path.format(lesson=lesson)).status_code == 200, path
        return time.perf_counter() - started

    return seconds


def main():
    for name, new_site in both_stacks():
        with ExitStack() as running:
            sites = [site_of(running.enter_context(new_site(workers=0)), size) for size in SIZES]
            print(f"\n| {name} | {SIZES[0]:,} aids | {SIZES[1]:,} aids | Ratio |\n|---|--:|--:|--:|")
            for page, request in PAGES.items():
                rounds = [[seconds(*request) for seconds in sites] for _ in range(ROUNDS)]
                # Other work on the machine only ever adds time, so the quickest requests say most.
                small, large = (statistics.quantiles(times, n=10)[0] for times in zip(*rounds, strict=True))
                print(f"| {page} | {small * 1000:.0f} ms | {large * 1000:.0f} ms | {large / small:.2f} |")


if __name__ == "__main__":
    main()
