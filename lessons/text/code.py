"""Code, coloured with Pygments' classes."""

from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

# Some lexers take quadratic time, so longer code stays plain.
MAX_COLOURED = 20_000
MAX_COLOURED_LINE = 500


def code_html(code: str, language: str) -> str:
    short = len(code) <= MAX_COLOURED and max(map(len, code.split("\n"))) <= MAX_COLOURED_LINE
    lexer = _lexer(language.lower()) if short and language and code else None
    html = highlight(code, lexer, HtmlFormatter(nowrap=True)) if lexer else escape(code)
    return f'<pre class="code" tabindex="0" dir="ltr"><code>{html}</code></pre>\n'


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
