import base64
import unicodedata
from io import BytesIO

import pytest
from PIL import Image

from lessons.importers import read_lesson, read_picture
from tests.lessons.importers.files import notebook, paragraph, picture, word

TITLE, SENTENCE = "Les éléments", "L’eau gèle à 0 °C et coûte 3 € – voilà."
BODY = f"{SENTENCE}\n\n- un\n- deux\n"
CLEAN = {
    ".md": f"# {TITLE}\n\n{BODY}",
    ".txt": f"{TITLE}\n\n{BODY}",
    ".html": f'<meta charset="utf-8">\n<h1>{TITLE}</h1>\n<p>{SENTENCE}</p>\n<ul><li>un\n<li>deux</ul>',
    ".ipynb": notebook(f"# {TITLE}", BODY),
}
SAVED = {
    "plain": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "Mac Roman": lambda text: text.encode("mac_roman"),
    "non-breaking spaces": lambda text: text.replace("# ", "#\xa0").replace("u g", "u\xa0g").encode(),
    "a stray NUL": lambda text: text.replace("voilà", "voilà\0").encode(),
    "terminal colours": lambda text: text.replace("voilà", "\x1b[32mvoilà\x1b[0m").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}
PNG = base64.b64encode(picture()).decode()


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("suffix", CLEAN)
def test_a_file_gives_the_same_lesson_however_it_was_saved(suffix, saved):
    lesson = read_lesson(f"lesson{suffix.upper()}", SAVED[saved](CLEAN[suffix]))
    assert (lesson.title, lesson.body, lesson.language) == (TITLE, BODY, "fr")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Вода испаряется из моря и поднимается вверх, где образует облака.", "cp1251"),
        ("水从海洋蒸发，上升到天空，然后形成云，最后变成雨落到地面。", "gb18030"),
        ("Woda paruje z mórz i oceanów, a następnie skrapla się, tworząc chmury i mgłę.", "cp1250"),
    ],
)
def test_other_countries_old_encodings_are_recognised(text, encoding):
    assert read_lesson("a.txt", text.encode(encoding)).body == text + "\n"


@pytest.mark.parametrize(
    ("declared", "encoding"), [("iso-8859-1", "cp1252"), ("iso-8859-15", "iso8859-15"), ("idna", "cp1252")]
)
def test_a_page_is_read_in_the_encoding_that_it_declares_if_that_is_one(declared, encoding):
    page = f'<meta charset="{declared}"><p>Un œuf coûte 3 €.'
    assert read_lesson("a.html", page.encode(encoding)).body == "Un œuf coûte 3 €.\n"


def test_plain_text_is_read_by_its_layout():
    text = "METALS\n\nA <b> or 2 * 3 is text.\n\nMasses\n------\nName    Mass\nIron    55,8\n\n"
    text += "1) Weigh\n   • twice\n"
    lesson = read_lesson("a.txt", text.encode())
    assert lesson.title == "METALS"
    assert lesson.body == (
        "A \\<b> or 2 \\* 3 is text.\n\n## Masses\n\n| Name | Mass |\n| --- | --- |\n| Iron | 55,8 |\n\n"
        "1. Weigh\n   - twice\n"
    )


def test_a_web_page_loses_the_site_around_it():
    page = f"""<title>Cells | School</title><header><a href="/">School</a></header>
    <div class="cookie-banner">OK?</div>
    <div id="menu"><a href="/a">Home</a></div>
    <h1>Plant<br>cells<span class="mw-editsection">[edit]</span></h1>
    <p>Every living thing is made of one cell or of many cells.<script>track()</script>
    <div class="sidebar">Hooke named them.</div><p><img alt="A cell" src="data:image/png;base64,{PNG}">
    <div id="footer">All rights reserved</div>"""
    lesson = read_lesson("a.html", page.encode())
    [src] = lesson.pictures
    assert lesson.title == "Plant cells"
    assert lesson.body == (
        f"Every living thing is made of one cell or of many cells.\n\n"
        f"> [!NOTE]\n> Hooke named them.\n\n![A cell]({src})\n"
    )


@pytest.mark.parametrize(
    ("html", "body"),
    [
        (r"<p>So \(x^2\).", "So $x^2$."),
        ('<p>So <script type="math/tex">x^2</script>.', "So $x^2$."),
        ('<p>So <img src="/e" alt="LaTeX: x^2" data-equation-content="x^2">.', "So $x^2$."),
        (r"<p>\begin{align}a&amp;=b\end{align}", "$$\n\\begin{align}a&=b\\end{align}\n$$"),
        (r'<p>As $$ <span class="math display">\[a=b\]</span><p>$$ so.', "As\n\n$$\na=b\n$$\n\nso."),
        ("<p style='mso-list:l0 level1'>·&nbsp; a<p style='mso-list:l0 level2'>o&nbsp; b", "- a\n  - b"),
        ("<p>1. not *a* list<p># nor a heading", "1\\. not \\*a\\* list\n\n\\# nor a heading"),
    ],
)
def test_formulas_and_lists_are_found_however_a_page_holds_them(html, body):
    assert read_lesson("a.html", html.encode()).body == body + "\n"


def test_a_notebook_keeps_its_code_and_saved_outputs():
    outputs = [
        {"output_type": "stream", "text": ["\x1b[31m4\x1b[0m\n"]},
        {"output_type": "display_data", "data": {"image/png": PNG, "text/plain": "<Figure size 1x1>"}},
        {"output_type": "display_data", "data": {"text/html": "<table><tr><th>a<th>b<tr><td>1<td>2</table>"}},
    ]
    cell = {"cell_type": "code", "source": ["print(2 + 2)"], "outputs": outputs}
    lesson = read_lesson("a.ipynb", notebook("Add.", cell).encode())
    [src] = lesson.pictures
    assert lesson.body == (
        f"Add.\n\n```python\nprint(2 + 2)\n```\n\n```text\n4\n```\n\n"
        f"![Picture drawn by the code above]({src})\n\n"
        "| a | b |\n| --- | --- |\n| 1 | 2 |\n"
    )


def test_word_styles_equations_and_tables_are_kept():
    half = "<m:f><m:num><m:r><m:t>π</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    rows = [
        "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row)
        for row in (["Metal", "kg"], ["Iron", "7,9"])
    ]
    file = word(
        paragraph(unicodedata.normalize("NFD", TITLE), style="Title"),
        paragraph("Angles", style="berschrift1"),
        paragraph("So\xa0", inner=f"<m:oMath><m:r><m:t>sin</m:t></m:r>{half}</m:oMath>"),
        "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>",
    )
    lesson = read_lesson("A.DOCX", file)
    assert lesson.title == TITLE
    assert (
        lesson.body
        == "# Angles\n\nSo $\\sin \\frac{\\pi }{2}$\n\n| Metal | kg |\n| --- | --- |\n| Iron | 7,9 |\n"
    )


def test_word_questions_keep_their_numbers_and_letters_across_other_text():
    items = [("Metal?", (1, 0)), ("Iron", (1, 1)), ("Wood", (1, 1)), ("Think.", None), ("Why?", (1, 0))]
    lesson = read_lesson("a.docx", word(*(paragraph(text, item=item) for text, item in items)))
    assert lesson.body == "1. Metal?\n   - (a) Iron\n   - (b) Wood\n\nThink.\n\n2. Why?\n"


def test_word_headings_and_lists_that_were_only_typed_are_recognised():
    file = word(
        paragraph("Rocks", bold=True), paragraph("Kinds", bold=True), paragraph("• a"), paragraph("• b")
    )
    lesson = read_lesson("a.docx", file)
    assert (lesson.title, lesson.body) == ("Rocks", "## Kinds\n\n- a\n- b\n")


def test_a_word_picture_is_kept_with_its_alt_text_and_a_chart_is_reported():
    drawing = (
        '<w:r><w:drawing><wp:inline><wp:docPr descr="A leaf"/><a:graphic><a:graphicData>'
        '<pic:pic><pic:blipFill><a:blip r:embed="p"/></pic:blipFill></pic:pic>'
        "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )
    chart = '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart"/>'
    links = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        '<Relationship Id="p" Type="image" Target="media/a.png"/></Relationships>'
    )
    parts = {"word/media/a.png": picture(), "word/_rels/document.xml.rels": links}
    lesson = read_lesson("a.docx", word(paragraph(inner=drawing + chart), parts=parts))
    [src] = lesson.pictures
    assert lesson.body == f"![A leaf]({src})\n"
    assert "charts were left out" in lesson.notes[0]


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "Taken at home"})
    media_type, data = read_picture("a.png", picture((8, 4), "JPEG", exif=exif) + b"<script>")
    assert (media_type, Image.open(BytesIO(data)).size) == ("image/jpeg", (4, 8))
    assert b"home" not in data
    assert b"script" not in data
