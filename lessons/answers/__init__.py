"""Equal forms of an answer, for marking and for the guard. Pure: no Django."""

from lessons.answers.compare import Answer, meant, same_answer

__all__ = ["Answer", "meant", "same_answer"]
