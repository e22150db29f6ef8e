"""The one error type, which every door turns into a sentence, an exit status or an HTTP status."""

from enum import Enum


class Cause(Enum):
    """Whose problem an error is. Doors choose their status from this, never from the code."""

    INPUT = "input"
    MISSING = "missing"
    FORBIDDEN = "forbidden"
    CONFLICT = "conflict"
    MODEL = "model"
    SYSTEM = "system"
    TOO_OFTEN = "too_often"
    UNAVAILABLE = "unavailable"


class PictusError(Exception):
    """A failure with a stable `code` for programs and one plain sentence for people."""

    def __init__(self, code: str, message: str, cause: Cause = Cause.INPUT) -> None:
        super().__init__(code, message, cause)
        self.code = code
        self.message = message
        self.cause = cause

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}
