"""Traces each element of a figure to the sentence that supports it, and notices when that sentence goes."""

from visuals.evidence.evidence import Evidence
from visuals.evidence.freshness import Freshness, freshness
from visuals.evidence.trace import Trace, trace

__all__ = ["Evidence", "Freshness", "Trace", "freshness", "trace"]
