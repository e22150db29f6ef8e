from django.contrib.auth.models import Group, User

from lessons.models import AgentLog
from school.models import ApiToken
from tests.school.admin.pages import address, desk_of, visit

PASSWORD = "granite and basalt"


def test_giving_a_role_opens_the_admin_and_taking_it_away_closes_it(transactional_db):
    administrator = User.objects.create_superuser("head")
    authors = Group.objects.get(name="Authors").pk
    typed = {"username": "writer", "password1": PASSWORD, "password2": PASSWORD, "groups": authors}
    page = visit(administrator, address("auth_user_add")).press("Save", typed)
    writer = User.objects.get(username="writer")
    assert writer.check_password(PASSWORD)
    assert visit(writer, address("index")).heading == "Home"

    page = visit(administrator, address("auth_user_change", writer.pk))
    assert "Delete" not in page.text
    page.press("Save", {"groups": []})
    assert visit(writer, address("index")).heading == "Sign in"


def test_a_token_is_shown_once_and_stops_working_when_revoked(editor, author):
    ApiToken.issue(author)
    page = visit(editor, address("school_apitoken_changelist")).press("Make a token")
    token = page.html.get_element_by_id("new-token").value
    assert ApiToken.holder(token) == editor
    page = visit(editor, address("school_apitoken_changelist"))
    assert token not in page.client.get(page.url).content.decode()
    assert page.buttons.count("Revoke") == 1
    page.press("Revoke")
    assert ApiToken.holder(token) is None


def test_logs_total_the_tokens_of_each_course_and_of_each_aid(editor, aid):
    about = {"agent": "creator", "model": "m", "course": aid.lesson.course, "aid_id": aid.pk}
    AgentLog.objects.create(**about, status="invalid", input_tokens=1000, output_tokens=20)
    call = AgentLog.objects.create(
        **about, status="succeeded", input_tokens=500, output_tokens=7, prompt="<b>Draw"
    )
    logs = address("lessons_agentlog_changelist")
    totals = "//*[contains(@class, 'totals')]//td"
    assert visit(editor, logs).texts(totals) == ["2", "1,500", "27"]
    assert visit(editor, f"{logs}?status__exact=invalid").texts(totals) == ["1", "1,000", "20"]
    assert "1,500 tokens in and 27 out." in visit(editor, desk_of(aid)).text

    page = visit(editor, address("lessons_agentlog_change", call.pk))
    assert "<b>Draw" in page.text
    assert page.client.post(page.url, {"agent": "other"}).status_code == 403
