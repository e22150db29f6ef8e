"""What the API says of itself: docs/api.md, and a snapshot of the schema that shows any change in a diff."""

import doctest
import os
import re
from pathlib import Path

import pytest
import yaml

from school.models import ApiToken

PAGE = Path(__file__).parents[3] / "docs" / "api.md"
SNAPSHOT = Path(__file__).with_name("openapi.yaml")


@pytest.fixture
def schema(client):
    return client.get("/api/openapi.json").json()


def test_the_examples_give_what_the_page_says(live_server, editor, monkeypatch):
    monkeypatch.setenv("PICTUS_API", f"{live_server.url}/api")
    monkeypatch.setenv("PICTUS_TOKEN", ApiToken.issue(editor))
    monkeypatch.setenv("no_proxy", "*")
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, PAGE.read_text("utf-8").count(">>> "))


def test_the_page_lists_every_route_and_no_other(schema):
    listed = {
        (method.lower(), f"/api{under}{rest}")
        for under, routes in re.findall(r"^\| `(/\S+)` \| (.+?) \|", PAGE.read_text("utf-8"), re.MULTILINE)
        for method, rest in re.findall(r"`([A-Z]+) ?(\S*)`", routes)
    }
    assert listed == {(method, path) for path, methods in schema["paths"].items() for method in methods}


def test_the_schema_is_as_it_was(schema):
    """Without the failures, which every operation shares, or titles, which only repeat names."""
    for methods in schema["paths"].values():
        for operation in methods.values():
            operation["responses"] = {
                code: each for code, each in operation["responses"].items() if code < "400"
            }
    now = _untitled({"paths": schema["paths"], **schema["components"]})
    if os.environ.get("PICTUS_TEST_UPDATE"):
        SNAPSHOT.write_text(
            yaml.safe_dump(now, allow_unicode=True, default_flow_style=None, width=110), "utf-8"
        )
    assert now == yaml.safe_load(SNAPSHOT.read_text("utf-8")), "If that is meant, set PICTUS_TEST_UPDATE=1."


def _untitled(node):
    if isinstance(node, list):
        return [_untitled(each) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: _untitled(value)
        for key, value in node.items()
        if not (key in ("title", "summary") and isinstance(value, str))
    }
