"""A whole site of real processes: on SQLite alone, or on PostgreSQL and Redis."""

import re
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import httpx2
import psycopg

from tests.scripted_model import CREATOR, KEY, SNIFFER, ScriptedModel, decision, process, spec
from tests.server import PICTUS, environment, eventually, pictus
from tests.services.programs import Program, free_port, postgres, redis

PASSWORD = "a long password"
LESSON = """## Treating

Screening catches branches. Settling lets mud sink. Filtering traps the finest particles.

## Delivering

Pumps lift the water. Towers store it. Pipes carry it to homes.
"""
DECISION = decision(spec("Treating"), spec("Delivering"))
_MAKE_EDITORS = """
from school.accounts import make_editor
from school.models import ApiToken
for number in range({count}):
    user = make_editor(f"editor{{number}}")
    user.set_password({password!r})
    user.save()
    print(ApiToken.issue(user))
"""


def rows(home, database_url, query):
    """Straight from the database, so that it can be asked while the site is down."""
    opened = psycopg.connect(database_url) if database_url else sqlite3.connect(home / "pictus.sqlite3", 30)
    with closing(opened) as connection:
        return connection.execute(query).fetchall()


def figure_for(request):
    """The creator's reply: the steps of whichever section it was asked about."""
    if "Delivering at a glance" in request.text:
        return process("Pumps", "Towers", "Pipes")
    return process("Screening", "Settling", "Filtering")


def both_stacks():
    """Each stack's name, and a function that starts a new site on it."""
    with tempfile.TemporaryDirectory(prefix="pictus-") as parent:

        def site(database_url="", **options):
            return Stack(Path(tempfile.mkdtemp(dir=parent)), database_url, **options)

        yield "SQLite", site
        with postgres() as new_database:
            yield "PostgreSQL and Redis", lambda **options: site(new_database(), **options)


class Stack(ExitStack):
    """A web process, workers and a scripted model. A `database_url` brings Redis with it."""

    def __init__(self, folder, database_url="", *, workers=1, editors=1, **settings):
        super().__init__()
        self.folder, self.home, self.port = folder, folder / "home", free_port()
        self.database_url, self.broker, self.workers = database_url, None, []
        self.url = f"http://127.0.0.1:{self.port}"
        self.model = ScriptedModel()
        self.callback(self.model.stop)
        self.reset_model()
        self.settings = {
            "DATABASE_URL": database_url,
            "PICTUS_MODEL": "scripted",
            "PICTUS_VISION_MODEL": "",
            "PICTUS_IMAGE_MODEL": "",
            "OPENAI_BASE_URL": self.model.url,
            "OPENAI_API_KEY": KEY,
            "PICTUS_JOB_RATE": "10000",
            **settings,
        }
        try:
            self._start(workers, editors)
        except BaseException:
            self.close()
            raise

    def _start(self, workers, editors):
        if self.database_url:
            port = free_port()
            self.broker = self.enter_context(redis(self.folder, port)).wait()
            self.settings["CELERY_BROKER_URL"] = f"redis://127.0.0.1:{port}/0"
        self.web = self._process("web", "is running", "serve", "--no-worker", "--port", self.port)
        for _ in range(workers):
            self.add_worker()
        script = _MAKE_EDITORS.format(count=editors, password=PASSWORD)
        self.tokens = self.run("shell", "--verbosity=0", "--command", script).split()
        self.api = self.client(self.tokens[0])
        for each in [self.web, *self.workers]:
            each.wait()

    def _process(self, name, ready, *arguments):
        options = {"env": environment(self.home, **self.settings), "cwd": self.folder}
        return self.enter_context(
            Program([PICTUS, *arguments], self.folder / f"{name}.log", ready, **options)
        )

    def add_worker(self):
        self.workers.append(self._process(f"worker{len(self.workers)}", "is ready", "worker"))
        return self.workers[-1]

    def reset_model(self):
        self.model.delay = 0
        self.model.script(SNIFFER, DECISION)
        self.model.script(CREATOR, figure_for)

    def run(self, *arguments):
        done = pictus(self.home, *arguments, **self.settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def rows(self, query):
        return rows(self.home, self.database_url, query)

    @property
    def log(self):
        return "".join(each.log.read_text() for each in [self.web, *self.workers])

    def client(self, token=None, **options):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        options = {"base_url": self.url, "headers": headers, "verify": False, **options}
        client = httpx2.Client(timeout=120, trust_env=False, **options)
        self.callback(client.close)
        return client

    def get(self, path):
        return _json(self.api.get(f"/api{path}"))

    def post(self, path, body=None, **headers):
        return _json(self.api.post(f"/api{path}", json=body, headers=headers))

    def add_lessons(self, count):
        """The ids of that many published lessons, in a new public course."""
        course = self.post("/courses", {"title": "Water", "access": "public"})["id"]
        new = ({"lessonTitle": f"Water {number}", "lessonBody": LESSON} for number in range(count))
        lessons = [self.post(f"/courses/{course}/lessons", each)["id"] for each in new]
        for lesson in lessons:
            _json(self.api.patch(f"/api/lessons/{lesson}", json={"status": "unlocked"}))
        return lessons

    def add_aid(self, lesson):
        figure = {"kind": "process", "steps": ["Screening", "Filtering"]}
        about = {"title": "Two steps", "altText": "Screening comes before filtering the water."}
        return self.post(
            f"/lessons/{lesson}/visual-aids", {**about, "placementHint": "Treating", "figure": figure}
        )

    def add_live_aid(self, lesson):
        aid = self.add_aid(lesson)
        return self.post(f"/visual-aids/{aid['id']}/approve", {"revisionId": aid["revisionId"]})

    def illustrate(self, lesson):
        """The job's id."""
        return self.post(f"/lessons/{lesson}/visual-aids/regenerate", Prefer="respond-async")["id"]

    def states(self, jobs):
        return [self.get(f"/jobs/{job}")["state"] for job in jobs]

    def failures(self):
        return [job["error"]["message"] for job in self.get("/jobs?state=failed")["items"]]

    def finish(self, seconds=120):
        active = "SELECT 1 FROM lessons_job WHERE state IN ('queued', 'running')"
        eventually(lambda: not self.rows(active), seconds)


def _json(response):
    assert response.is_success, response.text
    return response.json()


def sign_in(client, name, password=PASSWORD, path="/sign-in/", **headers):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    form = {"username": name, "password": password, "csrfmiddlewaretoken": token}
    return client.post(path, data=form, headers={"Origin": str(client.base_url).rstrip("/"), **headers})
