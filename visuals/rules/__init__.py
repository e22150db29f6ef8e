"""Finds the figures that a lesson states outright, with no model. Pure: no Django."""

from visuals.rules.candidate import Candidate
from visuals.rules.choosing import RULES_VERSION, candidates_near, find_candidates
from visuals.rules.teaching import teaching_blocks

__all__ = ["RULES_VERSION", "Candidate", "candidates_near", "find_candidates", "teaching_blocks"]
