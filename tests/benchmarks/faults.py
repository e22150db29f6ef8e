"""100 jobs while processes are killed and the model fails: `python -m tests.benchmarks.faults [SEED]`."""

import sys
import time

from tests.services.kills import kill_run
from tests.services.stack import both_stacks

JOBS, WORKERS, MODEL_DELAY, SECONDS_BETWEEN_KILLS = 100, 3, 3, 5


def main(seed="1"):
    for name, new_site in both_stacks():
        with new_site(workers=WORKERS) as stack:
            stack.model.delay, started = MODEL_DELAY, time.monotonic()
            run = kill_run(
                stack, jobs=JOBS, seconds_between_kills=SECONDS_BETWEEN_KILLS, most_kills=100, seed=int(seed)
            )
            failures = stack.failures()
        print(f"{name}, {time.monotonic() - started:.0f} s")
        print(f"  Kills: {dict(run.kills)}\n  Model calls: {dict(run.calls)}\n  Jobs: {dict(run.states)}")
        print(f"  Aids doubled: {run.doubled}, missing: {run.missing}, approved and changed: {run.changed}")
        print(f"  Seconds until each interrupted job ran again: {sorted(map(round, run.resumed_after))}")
        print(f"  Longest time in which no job moved: {run.longest_pause:.0f} s")
        print(f"  Failed with: {failures}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
