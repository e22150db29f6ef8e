"""Four workers against one, with a slow model: `python -m tests.benchmarks.workers [THREADS]`."""

import sys
import time

from tests.services.stack import both_stacks

LESSONS, MODEL_DELAY, WORKERS = 40, 3, 4


def seconds_for(stack, count):
    lessons = stack.add_lessons(count)
    started = time.monotonic()
    jobs = [stack.illustrate(lesson) for lesson in lessons]
    stack.finish(1800)
    seconds = time.monotonic() - started
    assert set(stack.states(jobs)) == {"succeeded"}
    return seconds


def warm_seconds(stack):
    """A worker's first job loads the drawing code."""
    seconds_for(stack, len(stack.workers) * int(stack.settings["PICTUS_WORKER_THREADS"]))
    return seconds_for(stack, LESSONS)


def main(threads="1"):
    # A lesson draws its two figures side by side, and the cap on calls is not what is measured.
    settings = {"PICTUS_WORKER_THREADS": threads, "PICTUS_MODEL_CALLS": str(2 * WORKERS * int(threads))}
    for name, new_site in both_stacks():
        with new_site(**settings) as stack:
            stack.model.delay = MODEL_DELAY
            one = warm_seconds(stack)
            for worker in [stack.add_worker() for _ in range(WORKERS - 1)]:
                worker.wait()
            four = warm_seconds(stack)
        print(
            f"{name}: one worker {one:.0f} s, four {four:.0f} s, {one / four:.2f} times as fast", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
