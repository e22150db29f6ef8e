from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from lessons.models import Course


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Course.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "down", "database": "down"}, status=503)
    return JsonResponse({"status": "ok", "database": "ok"})
