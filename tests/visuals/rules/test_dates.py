import pytest

from tests.visuals.rules.found import found, names, offered, only


def test_named_spans_leave_out_lifespans_and_other_names_for_the_same_span():
    candidate = only(
        "The Archaic Period (800–480 BC) came first. Plato (428–348 BC) lived later. "
        "The Peloponnesian War (431–404 BC), known in Sparta as the Attic War (431–404 BC), ruined Athens. "
        "The Hellenistic Age (323–31 BC) followed."
    )
    assert names(candidate) == [
        "Archaic Period (800–480 BC)",
        "Peloponnesian War (431–404 BC)",
        "Hellenistic Age (323–31 BC)",
    ]


def test_dated_sentences_lose_only_an_opening_date_and_the_story_keeps_its_end():
    candidate = only(
        "## The canal\n\nIn 1881, digging began. In 1889, the firm failed (Figure 2). "
        "On 4 May 1904, work started again. The canal opened in 1914."
    )
    assert candidate.title == "The canal (1881–1914)"
    assert [(event.when, event.label) for event in candidate.figure.events] == [
        ("1881", "Digging began."),
        ("1889", "The firm failed."),
        ("4 May 1904", "Work started again."),
        ("1914", "The canal opened in 1914."),
    ]


@pytest.mark.parametrize(
    "sentence", ["By 1914, ships passed.", "In 1914, and again in 1920, ships passed.", "In 1914 it opened."]
)
def test_a_date_that_the_sentence_needs_stays_in_it(sentence):
    candidate = only(f"In 1881, digging began. In 1889, the firm failed. {sentence}")
    assert candidate.figure.events[-1].label == sentence


def test_a_list_of_dates_becomes_a_timeline():
    candidate = only(
        "## Flight\n\n- **1903**: first flight\n- 1927 – Atlantic crossed\n- 1969: Concorde flies"
    )
    assert names(candidate) == ["First flight (1903)", "Atlantic crossed (1927)", "Concorde flies (1969)"]


@pytest.mark.parametrize(
    "body",
    [
        "Ada Lovelace (1815–1852), Alan Turing (1912–1954) and Grace Hopper (1906–1992) wrote programs.",
        "In 1990, 40% voted. In 2000, 45% voted. In 2010, 50% voted.",
        "In 1881, digging began. In 1889, the firm failed.",
        "In 1990, one thing happened. In 1920, another did. In 1850, so did a third.",
    ],
)
def test_lifespans_statistics_and_scattered_dates_give_nothing(body):
    assert found(body) == []


def test_stray_dates_are_a_draft_for_an_editor():
    body = "Digging began in 1881. The firm failed in 1889. The canal opened in 1914."
    assert found(body) == []
    assert offered(body)[0].graphic_type == "timeline"


def test_alt_text_puts_no_stop_between_an_event_and_its_date():
    [candidate] = found("In 1785, Hutton spoke. In 1830, Lyell wrote a book. In 1912, Wegener drew a map.")
    assert "Lyell wrote a book (1830)," in candidate.alt_text
