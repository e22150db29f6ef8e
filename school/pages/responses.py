from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, set_response_etag


def revalidated(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A browser may keep this, but must ask before each use, so that a decision takes effect at once."""
    set_response_etag(response)
    response["Cache-Control"] = "private, no-cache"
    return get_conditional_response(request, etag=response.get("ETag"), response=response) or response
