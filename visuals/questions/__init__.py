"""A question's figure never answers it. Pure: no Django."""

from visuals.questions.givens import as_question, givens_only
from visuals.questions.guard import REVEALED, guard

__all__ = ["REVEALED", "as_question", "givens_only", "guard"]
