from django.apps import AppConfig
from django.db.models.signals import pre_delete


class LessonsConfig(AppConfig):
    name = "lessons"

    def ready(self) -> None:
        from lessons.jobs.start import cancel_jobs_of

        pre_delete.connect(cancel_jobs_of, sender="lessons.Lesson")
        pre_delete.connect(cancel_jobs_of, sender="lessons.Course")
