"""Production mode, behind real nginx with TLS."""

import json
import ssl

import httpx2
import pytest

from lessons.importers.limits import MAX_UPLOAD
from tests.lessons.importers.files import zipped
from tests.server import pictus
from tests.services.programs import free_port, nginx
from tests.services.stack import Stack, sign_in


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("production"), free_port()
    address = f"https://localhost:{port}"
    with Stack(folder, workers=0, editors=2, PICTUS_URL=address) as stack:
        trust = ssl.create_default_context(cafile=stack.enter_context(nginx(folder, port, stack.port)))

        def visitor(token=None, *, at="127.0.0.1"):
            """One who comes through nginx."""
            transport = httpx2.HTTPTransport(verify=trust, local_address=at)
            return stack.client(token, base_url=address, transport=transport)

        stack.visitor = visitor
        yield stack


def test_it_passes_djangos_deployment_checks(site):
    assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING")


def test_an_editor_signs_in_over_tls_and_gets_pages_with_their_styles(site):
    browser = site.visitor()
    assert sign_in(browser, "editor0", path="/admin/login/").status_code == 302
    assert {cookie.name for cookie in browser.cookies.jar if cookie.secure} == {"csrftoken", "sessionid"}
    page = browser.get("/admin/visuals/visualaid/")
    assert page.status_code == 200
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert browser.get("/static/admin/css/base.css").headers["Content-Encoding"] == "gzip"


def test_plain_http_is_sent_to_https_except_for_the_health_check(site):
    assert site.client().get("/admin/").headers["Location"] == site.settings["PICTUS_URL"] + "/admin/"
    assert site.client().get("/healthz?only=database").status_code == 200


def test_five_wrong_passwords_lock_that_name_at_that_address_and_four_do_not(site):
    for _ in range(4):
        assert sign_in(site.visitor(), "editor1", "wrong").status_code == 200
    assert sign_in(site.visitor(), "editor1").status_code == 302
    tries = [sign_in(site.visitor(), "editor1", "wrong").status_code for _ in range(5)]
    assert tries == [200, 200, 200, 200, 429]
    locked = sign_in(site.visitor(), "editor1")
    assert locked.status_code == 429
    assert "locked for 15 minutes" in locked.text
    assert sign_in(site.visitor(), "editor0").status_code == 302
    assert sign_in(site.visitor(at="127.0.0.2"), "editor1").status_code == 302


def test_an_upload_of_50_mb_passes_the_proxy_and_a_larger_one_is_refused_by_pictus(site):
    api = site.visitor(site.tokens[0])
    path = f"/api/courses/{api.post('/api/courses', json={'title': 'Large'}).json()['id']}/imports"
    file = zipped({"a.md": "Roots take up water."}).rjust(MAX_UPLOAD, b"\0")
    assert api.post(path, files={"files": ("a.zip", file)}).status_code == 201
    assert "50 MB" in api.post(path, files={"files": ("a.zip", b"\0" + file)}).json()["error"]["message"]


def test_a_request_may_be_20_mb(site):
    api, body = site.visitor(site.tokens[0]), json.dumps({"title": "Large"}).ljust(20 * 2**20)
    assert api.post("/api/courses", content=body).status_code == 201
    assert "20 MB" in api.post("/api/courses", content=body + " ").json()["error"]["message"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("PICTUS_URL", "http://localhost"), ("PICTUS_JOB_RATE", "often"), ("PICTUS_TIME_ZONE", "Mars/Tharsis")],
)
def test_a_bad_setting_is_named_in_one_sentence(tmp_path, name, value):
    done = pictus(tmp_path / "home", "worker", **{name: value})
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith(name)
