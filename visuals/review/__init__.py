"""Every change of an aid's state. Each takes its lesson's lock, so two never interleave."""

from visuals.review.decide import approve, confirm, dismiss, move, reject, undo, withdraw
from visuals.review.revise import edit, propose, restore

__all__ = [
    "approve",
    "confirm",
    "dismiss",
    "edit",
    "move",
    "propose",
    "reject",
    "restore",
    "undo",
    "withdraw",
]
