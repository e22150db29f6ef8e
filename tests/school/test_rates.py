from datetime import timedelta

from django.db.models import F

from lessons.models import Job
from school.accounts import make_editor
from school.models import Allowance
from tests.site import Api


def test_each_caller_may_start_work_at_the_stated_rate_and_no_faster(editor, lesson, no_worker, settings):
    settings.PICTUS_JOB_RATE = 3
    api, other = Api(editor), Api(make_editor("other"))

    def start(caller):
        return caller.post(f"/lessons/{lesson.pk}/visual-aids/regenerate", Prefer="respond-async")

    assert [start(api).status_code for _ in range(3)] == [202] * 3
    Job.objects.all().delete()
    refused = start(api)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert "3 times a minute" in refused.json()["error"]["message"]
    assert not Job.objects.exists()
    assert api.get(f"/lessons/{lesson.pk}").status_code == 200
    assert start(other).status_code == 202

    Allowance.objects.update(since=F("since") - timedelta(seconds=60))
    assert start(api).status_code == 202
