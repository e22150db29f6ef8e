from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from school.api import errors
from school.pages.language import in_browsers_language


@in_browsers_language
def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return errors.not_found()
    return render(request, "pages/not_found.html", status=404)
