import pytest

from lessons.activities import activity_of, set_activity
from lessons.errors import PictusError
from tests.site import Api

ACTIVITY = {
    "task": "Freeze a **full** bottle. <script>steal()</script>",
    "instructions": ["Mark the level.", " "],
    "successCriteria": ["I can work out $V_2 - V_1$."],
}


def test_a_learner_sees_an_activity_as_soon_as_it_is_set_and_until_it_is_removed(lesson, editor, client):
    def page():
        return client.get(lesson.get_absolute_url()).content.decode()

    api, path = Api(editor).client, f"/api/lessons/{lesson.pk}/activity"
    assert "Success criteria" not in page()
    assert api.put(path, ACTIVITY, "application/json").json()["instructions"] == ["Mark the level."]
    assert all(part in page() for part in ["<strong>full</strong>", "Mark the level.", "<math"])
    assert "<script>steal" not in page()
    assert Api().get(f"/lessons/{lesson.pk}").json()["activity"]["task"] == ACTIVITY["task"]
    assert api.delete(path).status_code == 204
    assert "Success criteria" not in page()


def test_an_activity_needs_a_task_and_someone_who_may_edit_the_lesson(lesson, member):
    with pytest.raises(PictusError, match="task is empty"):
        set_activity(lesson_id=lesson.pk, task=" ", by=None)
    with pytest.raises(PictusError, match="Only an editor"):
        set_activity(lesson_id=lesson.pk, task="Freeze a bottle.", by=member)
    assert activity_of(lesson) is None
