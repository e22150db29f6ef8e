from tests.browser.accessibility import violations_everywhere


def test_an_editor_makes_slides_looks_at_them_and_approves_them(
    live_server, open_page, editor, lesson, live_aid
):
    from playwright.sync_api import expect

    page = open_page(f"{live_server.url}/admin/lessons/lesson/{lesson.pk}/slides/", editor)
    page.get_by_label("Engine").select_option("typst")
    page.get_by_role("button", name="Make slides").click()
    page.locator(".tile a").click()
    expect(page.locator(".slides img").last).to_have_js_property("naturalWidth", 1120)
    assert violations_everywhere(page) == []
    page.get_by_label("Why approve").fill("Good enough to start from.")
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    learner = open_page(live_server.url + lesson.course.get_absolute_url())
    with learner.expect_download() as download:
        learner.get_by_role("link", name="Rocks (PDF)").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
