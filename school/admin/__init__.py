"""The admin: where editors add lessons and decide about their figures."""

from school.admin.admin_site import site

__all__ = ["site"]
