"""The site: settings, the Celery app, and the doors to the services."""
