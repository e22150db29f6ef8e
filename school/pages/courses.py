from uuid import UUID

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lessons.models import Course, Lesson
from school.pages.language import in_browsers_language
from visuals.models import Deck


@require_safe
@never_cache
@in_browsers_language
def course_list(request: HttpRequest) -> HttpResponse:
    lessons = Lesson.objects.readable_by(request.user)
    counts = dict(lessons.order_by().values_list("course").annotate(Count("pk")))
    courses = [(course, counts.get(course.pk, 0)) for course in Course.objects.readable_by(request.user)]
    return render(request, "pages/courses.html", {"courses": courses})


@require_safe
@never_cache
@in_browsers_language
def course_page(request: HttpRequest, course_id: UUID) -> HttpResponse:
    course = get_object_or_404(Course.objects.readable_by(request.user), pk=course_id)
    lessons = Lesson.objects.readable_by(request.user).filter(course=course).defer("body")
    decks = (
        Deck.objects.visible_to(request.user)
        .filter(course=course)
        .only("title")
        .order_by("lesson__order", "created_at")
    )
    return render(request, "pages/course.html", {"course": course, "lessons": lessons, "decks": decks})
