import pytest

from lessons.models import Card
from tests.site import add_aid
from visuals.models import VisualAid

CHART = {
    "kind": "chart",
    "title": "Growth",
    "type": "bar",
    "series": [{"x": ["Water freezes"], "y": [9]}],
}
ENDS = ("explore.json", "data.csv", "data.plotly.json")


def statuses(client, aid):
    return {client.get(f"/figures/{aid.shown_id}/{end}").status_code for end in ENDS}


def test_a_live_chart_has_explore_and_its_downloads(lesson, client):
    aid = add_aid(lesson, CHART, approved=True)
    assert statuses(client, aid) == {200}
    assert "Water freezes,9" in client.get(f"/figures/{aid.shown_id}/data.csv").text
    assert client.get(f"/figures/{aid.shown_id}/data.desmos.json").status_code == 404
    assert "explore-toggle" in client.get(f"/lessons/{lesson.pk}/").text


@pytest.mark.parametrize("state", ["pending", "private"])
def test_a_learner_gets_no_data_of_a_figure_that_is_not_theirs_to_see(lesson, client, state):
    aid = add_aid(lesson, CHART, approved=state != "pending")
    if state == "private":
        lesson.course.access = "private"
        lesson.course.save()
    assert statuses(client, aid) == {404}


def test_a_questions_figure_has_no_explore_and_no_data(lesson, client):
    aid = add_aid(lesson, CHART, approved=True)
    assert statuses(client, aid) == {200}
    card = Card.objects.create(lesson=lesson, order=0, title="Ice", stem="By how much?", answer="9")
    VisualAid.objects.filter(pk=aid.pk).update(card=card, context="cfu", anchor={})
    assert statuses(client, aid) == {404}
