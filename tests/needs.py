"""Groups of tests that need something a machine may lack: skipped at home, failures in CI."""

import os
import shutil

import pytest

# Multiplies the number of generated examples, which CI keeps small.
SCALE = float(os.environ.get("PICTUS_TEST_SCALE", "1"))

_skipped = {}


def skip(group, reason, *, allowed_in_ci=False):
    if os.environ.get("CI") == "true" and not allowed_in_ci:
        pytest.fail(f"CI must run the {group} tests, but {reason}.", pytrace=False)
    _skipped[group] = reason
    pytest.skip(f"{group}: {reason}")


def program(group, *names):
    for name in names:
        if path := shutil.which(name):
            return path
    return skip(group, f"{names[0]} is not on PATH")


def name_skipped_groups(terminalreporter):
    for group, reason in _skipped.items():
        terminalreporter.write_line(f"Skipped the {group} tests: {reason}.", yellow=True)
