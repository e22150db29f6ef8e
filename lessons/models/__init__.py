from lessons.models.activity import Activity
from lessons.models.agent_log import AgentLog
from lessons.models.attachment import Attachment
from lessons.models.course import Course
from lessons.models.job import Job
from lessons.models.learner_profile import LearnerProfile
from lessons.models.lesson import Lesson, LessonVersion

__all__ = ["Activity", "AgentLog", "Attachment", "Course", "Job", "LearnerProfile", "Lesson", "LessonVersion"]
