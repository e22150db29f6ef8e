"""Every call to a model, read-only, with token totals for each course."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet, Sum
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from lessons.models import AgentLog


class AgentLogAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["created_at", "agent", "status", "lesson", "input_tokens", "output_tokens", "duration_ms"]
    list_filter = ["status", "agent", "model", ("course", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["lesson"]
    list_per_page = 50
    search_fields = ["lesson__title", "error"]
    show_facets = admin.ShowFacets.NEVER
    fields = [
        ("created_at", "agent", "model", "status"),
        ("course", "lesson"),
        ("input_tokens", "output_tokens", "duration_ms"),
        "error",
        "sent",
        "received",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[AgentLog]:
        return AgentLog.objects.defer("prompt", "output", "lesson__body")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        response: Any = super().changelist_view(request, {"title": _("Agent logs")})
        if listing := getattr(response, "context_data", {}).get("cl"):
            by_course = listing.queryset.order_by("course__title").values("course", "course__title")
            response.context_data["totals"] = by_course.annotate(
                calls=Count("pk"), sent=Sum("input_tokens"), received=Sum("output_tokens")
            )
        return response

    @admin.display(description=_("prompt"))
    def sent(self, call: AgentLog) -> str:
        return format_html('<pre dir="auto">{}</pre>', call.prompt)

    @admin.display(description=_("reply"))
    def received(self, call: AgentLog) -> str:
        return format_html('<pre dir="auto">{}</pre>', call.output)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
