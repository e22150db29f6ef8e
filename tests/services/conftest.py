import pytest

from tests.services import programs
from tests.services.stack import Stack


@pytest.fixture(scope="session")
def new_database():
    with programs.postgres() as make:
        yield make


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def _stack(request, tmp_path_factory):
    url = request.getfixturevalue("new_database")() if request.param == "postgres" else ""
    settings = {"PICTUS_JOB_LEASE": "4", "PICTUS_MODEL_CALLS": "5", "PICTUS_LOG_LEVEL": "INFO"}
    with Stack(tmp_path_factory.mktemp(request.param), url, **settings) as running:
        yield running


@pytest.fixture
def stack(_stack):
    """Each stack in turn. A module's tests share it, and leave its processes running."""
    yield _stack
    _stack.reset_model()
    _stack.finish()
