"""Text and file names that were saved in an old code page."""

import pytest

from lessons.importers import read_lesson, unpack
from tests.lessons.importers.files import zipped_on_windows


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html"])
@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("Woda paruje z powierzchni oceanów, skrapla się i spada jako deszcz. Część wsiąka w glebę.", 1250),
        ("A víz a felhőkből eső formájában hullik vissza a földre, majd a folyókba kerül.", 1250),
        ("Su buharlaşır, bulutları oluşturur ve yağmur olarak yeryüzüne geri döner.", 1254),
        ("El agua se evapora del océano y cae después en la montaña. ¿Por qué?", 1252),
    ],
)
def test_a_guessed_encoding_is_named_in_a_note(text, page, suffix):
    lesson = read_lesson(f"a{suffix}", text.encode(f"cp{page}"))
    assert lesson.body == text + "\n"
    assert lesson.notes == (
        f"The text was read as Windows-{page}, which is a guess; if letters look wrong, save it as UTF-8.",
    )


def test_a_known_encoding_needs_no_note():
    assert not read_lesson("a.txt", "Część wsiąka.".encode()).notes
    assert not read_lesson("a.html", "<meta charset=windows-1250>Część wsiąka.".encode("cp1250")).notes


@pytest.mark.parametrize(
    ("page", "paths"),
    [
        ("cp866", ["Курс/Урок 1.docx", "Курс/лист.png"]),
        ("cp866", ["Вода.docx"]),
        ("cp932", ["授業/水の循環.docx", "授業/図.png"]),
        ("cp932", ["表/ソート.docx"]),  # Each starts with a letter whose second byte is a backslash.
        ("gbk", ["课程/水循环.docx", "课程/图.png"]),
        ("cp949", ["수업/물의 순환.docx"]),
        ("cp950", ["課程/水的循環.docx"]),
        ("cp850", ["Lección 1.docx", "árbol.png"]),
        ("cp850", ["Übung Größe.docx", "Révision.docx"]),
        ("cp852", ["Źródła wody.docx", "Część 2.docx"]),
    ],
)
def test_names_that_windows_wrote_in_a_zip_are_read(page, paths):
    assert list(unpack("a.zip", zipped_on_windows(dict.fromkeys(paths, "x"), page))) == paths


@pytest.mark.parametrize(
    ("page", "files"),
    [
        ("cp852", {"a.md": "![](ska%C5%82a.png)", "skała.png": "x"}),
        ("cp737", {"Ο κύκλος.md": "Το νερό κυλά στους ποταμούς."}),
    ],
)
def test_the_lessons_in_a_zip_settle_a_name_that_could_be_read_two_ways(page, files):
    assert list(unpack("a.zip", zipped_on_windows(files, page))) == list(files)


def test_a_name_that_a_zip_also_gives_in_unicode_is_taken_from_that():
    assert list(unpack("a.zip", zipped_on_windows({"น้ำ.md": "x"}, "cp437", also_unicode=True))) == ["น้ำ.md"]
