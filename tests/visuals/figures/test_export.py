"""PNG, PDF and HTML files, held against what Chromium shows."""

import base64

import pypdfium2
import pytest
from lxml import html
from PIL import ImageChops, ImageFilter

from lessons.errors import PictusError
from tests import needs
from tests.visuals.figures.chromium import blank_page, screenshot, show
from tests.visuals.figures.examples import DIAGRAM_KINDS, drawn, example, only, picture, svg, texts
from visuals.figures import Drawing, Look, inline, to_html, to_pdf, to_png
from visuals.figures.text.bidi import levels_of, visual_order
from visuals.figures.text.fonts import missing_characters

SCRIPTS = {
    "Arabic": ["تسخّن الشمس مياه البحار (H2O) فيتحول جزء منها إلى بخار", "عند 100 درجة، 3.5% منها."],
    "Chinese": ["秦始皇统一六国，统一了文字、货币和度量衡。", "最早的纸币“交子” (1024年)"],
    "Hebrew": ["מחזור המים (H₂O) 100%", "שלב 2: אידוי"],
    "mixed": ["Água → пар 光合作用 and الماء too", "광합성 ∠ABC ≤ 90°"],
}


@pytest.fixture(scope="module")
def page(browser):
    with blank_page(browser, width=10, height=10) as page:
        yield page


def process_of(steps):
    if missing_characters("".join(steps)):
        needs.skip("fonts", "the Noto fonts are not installed", allowed_in_ci=True)
    return only(drawn({"kind": "process", "steps": steps}))


def pdf_of(drawing):
    return pypdfium2.PdfDocument(to_pdf(drawing, title="A title", alt_text="What the figure shows."))


def stray_ink(first, second):
    """How many dark pixels of each picture have nothing dark near them in the other."""
    inks = [each.convert("L").crop((0, 0, *first.size)) for each in (first, second)]
    strays = (ImageChops.subtract(b.filter(ImageFilter.MinFilter(7)), a) for a, b in (inks, inks[::-1]))
    return sum(sum(stray.histogram()[128:]) for stray in strays)


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_png_and_a_pdf_show_every_letter_where_chromium_does(page, script):
    drawing = process_of(SCRIPTS[script])
    show(page, f'<div style="zoom:3">{inline(drawing.svg, label="A figure", scope="a")}</div>')
    wanted = screenshot(page).crop((0, 0, drawing.width * 3, drawing.height * 3))
    assert stray_ink(wanted, picture(to_png(drawing, scale=3))) < 60
    assert stray_ink(wanted, pdf_of(drawing)[0].render(scale=4).to_pil()) < 60

    two_letters_short = process_of([SCRIPTS[script][0], SCRIPTS[script][1][2:]])
    assert stray_ink(wanted, picture(to_png(two_letters_short, scale=3))) > 200


def test_a_pdf_spaces_hindi_tamil_and_thai_syllables_as_the_png_does():
    drawing = process_of(["बीज का अंकुरण, क्रिया", "ஒளிச்சேர்க்கை น้ำและแสง"])
    assert stray_ink(picture(to_png(drawing, scale=3)), pdf_of(drawing)[0].render(scale=4).to_pil()) < 60


@pytest.mark.parametrize("kind", DIAGRAM_KINDS)
def test_a_pdf_is_one_tagged_page_with_every_label_as_text(kind):
    drawing = only(drawn(example(kind)))
    document = pdf_of(drawing)
    assert (len(document), document.is_tagged(), document.get_metadata_value("Title")) == (1, True, "A title")
    assert document[0].get_size() == pytest.approx((drawing.width * 0.75, drawing.height * 0.75), abs=1)
    selectable = "".join(document[0].get_textpage().get_text_range().split())
    assert [text for text in texts(drawing) if text.replace(" ", "") not in selectable] == []


def test_a_png_has_two_pixels_to_the_css_pixel_and_the_look_s_background():
    drawing = only(drawn(example("tree"), Look.DARK))
    pixels = picture(to_png(drawing))
    assert (pixels.size, pixels.getpixel((2, 2))) == (
        (2 * drawing.width, 2 * drawing.height),
        (0x14, 0x18, 0x1F),
    )


def test_a_drawing_that_names_a_local_file_is_not_converted(tmp_path):
    (tmp_path / "own.png").write_bytes(to_png(only(drawn(example("svg")))))
    drawing = Drawing(svg(f'<image width="99" height="99" href="{tmp_path / "own.png"}"/>'), 400, 200)
    for convert in (to_png, pdf_of):
        with pytest.raises(PictusError, match="outside reference"):
            convert(drawing)


def test_a_page_holds_the_figure_its_caption_and_its_text_equivalent():
    rendering = drawn(example("process") | {"title": "Rain <b>& snow"})
    document = html.fromstring(to_html(rendering, Look.LIGHT))
    assert document.findtext(".//figcaption") == "Rain <b>& snow"
    assert document.find(".//svg").get("aria-label").startswith("Rain <b>& snow. A cycle of 4 steps.")
    assert len(document.findall(".//details/ol/li")) == 4


def test_a_picture_keeps_its_pixels_and_nothing_else():
    original = to_png(only(drawn(example("svg"))), scale=1)
    rendering = drawn({"kind": "png", "data": base64.b64encode(original + b"a trailer").decode()})
    assert b"a trailer" not in base64.b64decode(rendering.figure.data)
    assert picture(to_png(only(rendering), scale=1)).tobytes() == picture(original).tobytes()


@pytest.mark.parametrize(
    ("line", "right_to_left", "seen"),
    [
        ("ab אבג cd", False, "ab גבא cd"),
        ("אב cd ef גד.", True, ".דג cd ef בא"),
        ("אב 3.5% גד", True, "דג 3.5% בא"),
        ("אב (H2O)", True, ")H2O( בא"),
        ("ab (אב) 12", False, "ab (בא) 12"),
        ("من 10-20", True, "20-10 نم"),
    ],
)
def test_mixed_directions_are_ordered_as_unicode_says(line, right_to_left, seen):
    assert "".join(line[n] for n in visual_order(levels_of(line, right_to_left=right_to_left))) == seen
