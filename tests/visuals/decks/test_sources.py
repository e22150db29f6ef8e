"""Reading a PDF, and the deck that the rules make of it."""

import io

import pytest
from PIL import Image
from pypdfium2 import PdfDocument

from lessons.errors import PictusError
from lessons.text import parse
from tests import pdfs
from tests.plans import build, page_texts
from visuals.decks.box import Box
from visuals.decks.lesson import lesson_source
from visuals.decks.pdf.reading import Cut, cut, page_range, read_pdf
from visuals.decks.rules.planner import plan_by_rules


def _source(folder, data, pages=None):
    (folder / "source.pdf").write_bytes(data)
    return read_pdf(folder / "source.pdf", pages)


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    return _source(tmp_path_factory.mktemp("paper"), pdfs.paper())


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    return _source(tmp_path_factory.mktemp("lecture"), pdfs.lecture())


def test_two_columns_are_read_in_order_with_hyphens_joined_and_no_running_head(paper):
    text = " ".join(map(paper.text, paper.pages))
    headings = [passage.text for passage in paper.passages if passage.kind == "heading"]
    assert headings == [
        "Simple Machines",
        "1 Wheels",
        "2 Gears",
        "3 Pulleys",
        "4 Screws",
        "5 Costs",
        "6 Conclusion",
    ]
    assert (
        text.count("Efficient workshops find difficult lifting straightforward, notwithstanding unchar") == 4
    )
    assert "Journal of" not in text


def test_vector_and_bitmap_figures_are_found_with_their_captions_and_labels_but_a_table_is_not(paper):
    assert sorted((figure.caption[:18], figure.kind, figure.labels) for figure in paper.figures) == [
        ("Figure 1: A wheel ", "vector", "axle"),
        ("Figure 2: Gears in", "bitmap", ""),
        ("Figure 3: A moving", "vector", "axle"),
        ("Figure 4: A screw ", "vector", "axle"),
    ]
    assert any(figure.caption.endswith("drives the next one along.") for figure in paper.figures)


def test_a_figures_box_holds_all_of_it_and_little_else(paper):
    for figure in paper.figures:
        width, height = (150, 100) if figure.kind == "bitmap" else (146, 82)
        assert 0 <= figure.box.width - width <= 12
        assert 0 <= figure.box.height - height <= 12


def test_a_lectures_title_bar_logo_and_ground_are_not_figures(lecture):
    assert (lecture.title, lecture.is_slides) == ("Machines at work", True)
    assert [(figure.page, figure.kind) for figure in lecture.figures] == [
        (2, "vector"),
        (3, "bitmap"),
        (4, "bitmap"),
        (5, "vector"),
    ]
    assert all(figure.box.top > 90 and figure.box.right < 600 for figure in lecture.figures)


def test_a_page_that_is_stored_on_its_side_is_read_as_it_is_shown(tmp_path):
    turned = "#set page(width: 300pt, height: 400pt, margin: 0pt)\n"
    turned += "#rotate(-90deg, reflow: true, box(width: 400pt, height: 300pt, inset: 40pt)[{}])"
    document = PdfDocument(
        pdfs.typeset(turned.format("A wheel turns a small force into a large one. #v(2em) #wheel(red)"))
    )
    document[0].set_rotation(90)
    document.save(data := io.BytesIO())
    source = _source(tmp_path, data.getvalue())
    assert source.text(1) == "A wheel turns a small force into a large one.\naxle"
    assert [figure.box.width > figure.box.height for figure in source.figures] == [True]


def test_a_crop_says_which_text_it_cuts_through(lecture, tmp_path):
    boxes = [lecture.figures[0].box, Box(0, 0, 200, 405)]
    clean, rough = cut(lecture.path, [Cut(2, tmp_path / f"{n}.png", box, 500) for n, box in enumerate(boxes)])
    assert clean["cuts_through"] == []
    assert "A wheel trades distance for force" in rough["cuts_through"][0]
    assert max(Image.open(tmp_path / "0.png").size) in (499, 500, 501)


def test_a_range_of_pages_keeps_their_numbers(tmp_path):
    source = _source(tmp_path, pdfs.lecture(), page_range("3-4"))
    assert (source.pages, [figure.page for figure in source.figures]) == (range(3, 5), [3, 4])


@pytest.mark.parametrize(
    ("make", "pages", "code"),
    [
        (lambda: b"%PDF-1.7 and no more", "", "damaged_file"),
        (lambda: pdfs.typeset("#photo(100%)"), "", "scanned_file"),
        (lambda: pdfs.typeset("#for n in range(1001) { page[] }"), "", "too_large"),
        (pdfs.lecture, "7-9", "page_out_of_range"),
        (pdfs.lecture, "4-2", "invalid_pages"),
    ],
)
def test_a_pdf_that_cannot_be_used_is_refused_with_the_cause(tmp_path, make, pages, code):
    with pytest.raises(PictusError) as raised:
        _source(tmp_path, make(), page_range(pages))
    assert raised.value.code == code


def _claims(plan):
    return [
        next((b["text"] for b in each["blocks"] if b["type"] == "claim"), None) for each in plan["slides"]
    ]


def test_the_rules_give_each_figure_of_a_paper_the_sentence_that_is_about_it(paper, tmp_path):
    plan = plan_by_rules(paper, tmp_path)
    shown = [(each["title"], claim) for each, claim in zip(plan["slides"], _claims(plan), strict=True)]
    assert shown[0] == (
        "A wheel and its axle",
        "A wheel turns a small force at its rim into a large force at its axle.",
    )
    assert shown[2] == ("A moving pulley", "A moving pulley halves the force that lifts a load.")
    assert shown[-1] == ("What to remember", "Every simple machine trades distance for force.")
    report = build(plan, tmp_path / "deck", source=paper)
    assert report["accepted"]
    assert len(report["source_previews"]) == 2


def test_the_rules_keep_a_lectures_titles_and_points(lecture, tmp_path):
    plan = plan_by_rules(lecture, tmp_path)
    assert [each["title"] for each in plan["slides"]] == [
        "Wheels",
        "Gears",
        "Pulleys",
        "Screws",
        "What to remember",
    ]
    assert _claims(plan)[1] == "Gears pass a turn from shaft to shaft."


LECCION = """## Pasos

La palanca es una barra rígida que gira sobre un punto de apoyo.

1. Mide los dos brazos.
2. Calcula el momento de la carga.
3. Divide por el brazo de la fuerza.

## La ley

Los dos momentos de una palanca en equilibrio son iguales:

$$
F_1 d_1 = F_2 d_2
$$

## Clases

| Clase | Ejemplo |
|---|---|
| Primera | Balancín |
| Segunda | Carretilla |

## Resumen

Toda palanca cambia distancia por fuerza.
"""


def test_a_lessons_steps_equation_and_table_become_slides_in_its_language(tmp_path):
    source = lesson_source("Palancas", parse(LECCION), "es", [])
    report = build(plan_by_rules(source, tmp_path), tmp_path, source=source)
    assert [each["evidence"] for each in report["slides"]] == [
        "steps",
        "latex_equation",
        "latex_table",
        "text",
    ]
    assert report["accepted"]
    assert "Fuente: Palancas, sección «La ley»" in page_texts(report["pdf"])[2]


def test_a_source_of_prose_alone_gives_a_deck_that_is_not_accepted_and_an_empty_one_gives_none(tmp_path):
    body = "".join(
        f"## Part {name}\n\nEvery {name} is written for a reader.\n\n" for name in ("letter", "diary", "will")
    )
    source = lesson_source("Sources", parse(body), "en", [])
    report = build(plan_by_rules(source, tmp_path), tmp_path, source=source)
    assert [error["code"] for error in report["errors"]] == ["too_many_text_slides"]
    with pytest.raises(PictusError, match="no figures or sentences"):
        plan_by_rules(lesson_source("Empty", parse(""), "en", []), tmp_path)


@pytest.mark.parametrize(
    "name", ["image-analysis-lecture", "minimum-spanning-trees-chapter", "molecular-simulation-two-column"]
)
def test_a_real_pdf_gives_an_accepted_deck_of_its_own_figures(corpus, tmp_path, name):
    source = read_pdf(corpus / "pdfs" / f"{name}.pdf")
    report = build(plan_by_rules(source, tmp_path), tmp_path / "deck", source=source)
    pictures = [each["visual"] for each in report["slides"] if each["visual"]]
    assert report["accepted"]
    assert 5 <= report["slide_count"] <= 7
    assert len(pictures) >= 4
    assert all(picture["source_page"] and not picture["warnings"] for picture in pictures)
