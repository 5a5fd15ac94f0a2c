"""Scoring a system's entities against gold ones, when even its words may differ."""

from nercfast._scoring.alignment import Alignment, align, align_batch
from nercfast._scoring.result import Score
from nercfast._scoring.scorer import score

__all__ = ["Alignment", "Score", "align", "align_batch", "score"]
