"""Teachers' files as lessons in the stored dialect. Pure: no Django, and nothing is fetched."""

from .archives import unpack
from .formats import SUFFIXES, read_lesson
from .lesson import ImportedLesson
from .pictures import read_picture

__all__ = ["SUFFIXES", "ImportedLesson", "read_lesson", "read_picture", "unpack"]
