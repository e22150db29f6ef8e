"""The HTTP API. Each route parses, calls one service, and formats."""

from importlib.metadata import version

from ninja import NinjaAPI

from school.api import aids, cards, courses, decks, jobs, lessons
from school.api.auth import SIGNED_IN
from school.api.errors import handle_errors

api = NinjaAPI(
    title="Pictus",
    version=version("pictus"),
    description="Lessons and their approved figures. Anonymous callers read public courses.",
    auth=SIGNED_IN,
    urls_namespace="api",
)
handle_errors(api)
for module in (lessons, aids, cards, courses, decks, jobs):
    api.add_router("", module.router)
