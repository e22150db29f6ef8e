"""TeX to MathML."""

from html import escape

from latex2mathml.converter import convert


def maths_html(tex: str, *, display: bool) -> str:
    try:
        return convert(tex, display="block" if display else "inline")
    except Exception:
        return f'<code class="maths-source">{escape(tex)}</code>'
