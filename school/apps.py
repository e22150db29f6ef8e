from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class SchoolConfig(AppConfig):
    name = "school"

    def ready(self) -> None:
        from school.accounts import make_groups

        # Listed after our own apps, so their permissions exist by the time it is signalled.
        post_migrate.connect(make_groups, sender=apps.get_app_config("sessions"))
