import pytest

from lessons.errors import PictusError
from lessons.text import detect_language, direction, parse, split_sentences
from lessons.text.limits import MAX_BYTES


def test_the_outline_has_text_before_any_heading_and_tells_repeated_headings_apart():
    document = parse("Intro.\n\n## A\n\n### Notes\n\n```\n# no heading\n```\n\n## B\n\n### Notes\n\nEnd.")
    assert [section.path for section in document.sections] == [
        (),
        ("A",),
        ("A", "Notes"),
        ("B",),
        ("B", "Notes"),
    ]
    assert len({section.slug for section in document.sections}) == 5


def test_lines_are_counted_as_the_parser_counts_them():
    assert [block.source for block in parse("a\u2028b\x0cc\r\n\r\nNext.\r\n").blocks] == [
        "a\u2028b\x0cc",
        "Next.",
    ]


def test_sentences_read_as_they_are_shown():
    document = parse(
        "A **cell** is [small](x): 10<sup>-6</sup> m. It\ndivides.\n\n| a | b |\n|-|-|\n| 1 | 2 |"
    )
    assert [(sentence.text, sentence.kind, sentence.terms) for sentence in document.sentences] == [
        ("A cell is small: 10⁻⁶ m.", "prose", ("cell",)),
        ("It divides.", "prose", ()),
        ("a | b", "row", ()),
        ("1 | 2", "row", ()),
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee used e.g. Fig. 2 in 3.5 s.", "It worked."],
        ["J. R. Smith left the U.S. Army.", "Then he taught."],
        ["She said “Stop.”", "mRNA is made."],
        ["So $a. B$ holds.", "¿Por qué?"],
        ["ما هذا؟", "هذا ماء."],
    ],
)
def test_a_stop_ends_a_sentence_only_where_a_reader_would(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_chinese_needs_no_space_after_a_sentence():
    assert split_sentences("水会蒸发。云会形成！") == ["水会蒸发。", "云会形成！"]


@pytest.mark.parametrize(
    ("text", "language", "way"),
    [
        ("The water rises from the sea.", "en", "ltr"),
        ("El agua del mar se evapora y forma las nubes en el cielo.", "es", "ltr"),
        ("يتبخر الماء من البحر ثم يتكاثف في السماء ويشكل الغيوم التي تمطر على الأرض.", "ar", "rtl"),
    ],
)
def test_the_language_is_detected(text, language, way):
    assert (detect_language(text), direction(language)) == (language, way)


def test_two_megabytes_are_read_and_one_byte_more_is_refused():
    body = "```\n" + "é" * (MAX_BYTES // 2 - 2)
    assert parse(body).blocks[0].kind == "code"
    with pytest.raises(PictusError, match="2 MB"):
        parse(body + "x")


@pytest.mark.parametrize("marker", ["> ", "- ", "1. "])
def test_fifty_levels_keep_their_text_and_more_are_refused(marker):
    assert parse(marker * 50 + "Deep.").blocks[0].text == "Deep."
    for depth in (51, 5000):
        with pytest.raises(PictusError, match="50 deep"):
            parse(marker * depth + "Deep.")


def test_a_link_after_many_open_brackets_is_still_a_link():
    assert parse("[" * 500 + "[a](b)").blocks[0].text == "[" * 500 + "a"
