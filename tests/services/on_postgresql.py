"""Runs pytest, with the given arguments, on a throwaway PostgreSQL and Redis."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.services.programs import free_port, postgres, redis


def main():
    port = free_port()
    with (
        postgres() as new_database,
        tempfile.TemporaryDirectory() as folder,
        redis(Path(folder), port) as broker,
    ):
        broker.wait()
        services = {
            "PICTUS_TEST_DATABASE_URL": new_database(),
            "PICTUS_TEST_BROKER_URL": f"redis://127.0.0.1:{port}/0",
        }
        return subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ | services)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        sys.exit(str(missing))
