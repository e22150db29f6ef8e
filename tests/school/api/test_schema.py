"""Every operation against its own OpenAPI schema, by schemathesis, as an editor and as nobody.

Each is sent once with a request that must succeed, and then with generated requests, valid and invalid, that
keep its real ids. Every request is rolled back, so that none spoils the next.
"""

import os

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode, checks

from school.models import ApiToken
from tests.school.api.examples import good_requests

EXAMPLES = int(os.environ.get("PICTUS_TEST_API_EXAMPLES", 4))
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
FOR_ANYONE = {
    "attempt_card",
    "get_aid",
    "get_course",
    "get_deck",
    "get_deck_file",
    "get_lesson",
    "list_courses",
    "list_decks",
    "list_lesson_aids",
    "list_lessons",
}


@pytest.fixture
def schema():
    """In this process and on this connection, which a request must therefore leave open."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/openapi.json", WSGIHandler())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def send(case, headers):
    with transaction.atomic():
        response = case.call(headers=headers | {"Accept-Encoding": "identity"})
        transaction.set_rollback(True)
    case.validate_response(response, checks=CHECKS)
    return response


def with_real_ids(case, good):
    """A random id is only ever a 404, which would leave the rest of the request untried."""
    if isinstance(case.body, dict) and isinstance(good.get("body"), dict):
        real = {name for name in good["body"] if name.endswith(("Id", "Hint"))}
        case.body = case.body | {name: good["body"][name] for name in real & set(case.body)}
    return case


def fuzz(operation, good, callers, mode):
    ids = {"path_parameters": good.get("path_parameters", {})}

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(operation.as_strategy(mode, **ids))
    def run(case):
        case.headers.pop("Authorization", None)
        case.cookies.clear()
        for headers in callers:
            send(with_real_ids(case, good), headers)

    run()


def check(operation, good, signed_in, anonymous_status):
    response = send(operation.Case(**good), signed_in)
    assert response.status_code < 300, response.text
    assert send(operation.Case(**good), {}).status_code == anonymous_status
    if operation.body or operation.query:
        for mode in GenerationMode:
            fuzz(operation, good, [signed_in, {}], mode)


def test_every_operation_succeeds_and_none_fails_or_breaks_its_schema(
    schema, lesson, editor, model, settings, subtests
):
    settings.PICTUS_API_WAIT = 0
    signed_in = {"Authorization": f"Bearer {ApiToken.issue(editor)}"}
    requests = good_requests(lesson, editor, model, settings)
    operations = {
        result.ok().definition.raw["operationId"]: result.ok() for result in schema.get_all_operations()
    }
    assert set(operations) == set(requests)
    for name, operation in operations.items():
        with subtests.test(name):
            check(operation, requests[name], signed_in, 200 if name in FOR_ANYONE else 401)
