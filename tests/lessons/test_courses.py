from lessons.courses import delete_course, set_audience
from lessons.models import LearnerProfile


def test_deleting_a_course_deletes_its_audience(course, editor):
    set_audience(course=course, by=editor, experience_level="beginner")
    delete_course(course=course, by=editor)
    assert not LearnerProfile.objects.exists()
