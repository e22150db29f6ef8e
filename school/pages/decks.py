from pathlib import PurePosixPath
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from school.pages.responses import revalidated
from visuals.models import Deck

PDF = "deck.pdf"
_MEDIA_TYPES = {
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".json": "application/json",
}


@require_safe
def deck_file(request: HttpRequest, deck_id: UUID, name: str = PDF) -> HttpResponse:
    """Learners get the PDF alone: the other files include whole pages of the source."""
    if not name.isprintable():
        raise Http404
    decks = Deck.objects.readable_by(request.user) if name == PDF else Deck.objects.managed_by(request.user)
    deck = get_object_or_404(decks.only("title"), pk=deck_id)
    media_type = _MEDIA_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
    response = HttpResponse(get_object_or_404(deck.files, name=name).data, media_type)
    if name == PDF:
        saved_as = f"{slugify(deck.title, allow_unicode=True) or 'deck'}.pdf"
        response["Content-Disposition"] = content_disposition_header(True, saved_as) or ""
    return revalidated(request, response)
