import re

import pytest

from lessons.importers import read_lesson
from tests.lessons.importers.teaching_words import lost_from
from tests.lessons.text.pages import page_of

MARKUP = re.compile(
    r"\{[:%#.]|\{\{|:::|!!!|\\[a-zA-Z]{2}|\$\$|\*\*|\]\((?:#|http)|\[link\]|</?[a-z]+>|\| *-{3}|`\S+`|&\w+;"
)


@pytest.fixture(scope="module")
def lessons(corpus):
    paths = sorted([*corpus.glob("lessons/*"), *corpus.glob("other/*")])
    assert paths
    return {path: read_lesson(path.name, path.read_bytes()) for path in paths}


def test_real_lessons_keep_99_in_100_of_their_teaching_words(lessons):
    counted = {path.name: lost_from(path, lesson) for path, lesson in lessons.items()}
    assert {name: lost for name, (lost, total) in counted.items() if lost.total() > total / 100} == {}


def test_real_lessons_show_no_markup_no_tex_and_no_ragged_table(lessons):
    for path, lesson in lessons.items():
        page = page_of(lesson.body)
        assert not page.xpath(".//code[@class='maths-source']"), path.name
        assert all(len({len(row) for row in table.iter("tr")}) == 1 for table in page.iter("table")), (
            path.name
        )
        assert not MARKUP.findall(" ".join(page.xpath(".//text()[not(ancestor::code)]"))), path.name
