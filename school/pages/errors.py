from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from school.api import errors


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return errors.not_found()
    return render(request, "pages/not_found.html", status=404)
