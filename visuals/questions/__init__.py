"""A question's figure never answers it. Pure: no Django."""

from visuals.questions.givens import givens_only
from visuals.questions.guard import REVEALED, guard

__all__ = ["REVEALED", "givens_only", "guard"]
