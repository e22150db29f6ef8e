import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe


@cache
def stylesheet() -> SafeString:
    """site.css, to stand in a lesson's page. On a phone, fetching it would double the wait for the text."""
    rules = Path(str(finders.find("pictus/site.css"))).read_text("utf-8")
    rules = re.sub(r"/\*.*?\*/\s*", "", rules, flags=re.DOTALL)
    return mark_safe(re.sub(r'(?<=url\(")\.\./([^"]+)', lambda found: static(found[1]), rules))
