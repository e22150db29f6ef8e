"""What an agent asks a model, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple

from django.conf import settings

from lessons.agents.replies import R
from lessons.agents.tokens import estimate_tokens

# For the chat template, and for saying what was wrong with a reply.
_SPARE_TOKENS = 300


@dataclass(frozen=True)
class Question(Generic[R]):
    """`rules` are ours and the same every time, so servers cache them; a lesson's text goes in `task`.

    Local servers enforce `shape` without showing it to the model, so the prompt must show an example.
    """

    agent: str
    rules: str
    task: str
    shape: type[R]
    reply_tokens: int = 1500
    pngs: Sequence[bytes] = ()
    model: str = field(default_factory=lambda: settings.PICTUS_MODEL)


class Message(NamedTuple):
    role: Literal["system", "user", "assistant"]
    text: str


@dataclass(frozen=True)
class Request(Generic[R]):
    """One try at a question."""

    question: Question[R]
    messages: Sequence[Message]
    reply_tokens: int
    temperature: float

    @property
    def transcript(self) -> str:
        return "\n\n".join(f"[{message.role}]\n{message.text}" for message in self.messages)


@dataclass(frozen=True)
class Completion:
    text: str
    cut_off: bool = False
    refused: bool = False
    thought: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None


def room_for_text(*prompts: str, reply_tokens: int) -> int:
    """How many tokens of the model's context these prompts and their reply leave for a lesson's text."""
    used = sum(map(estimate_tokens, prompts)) + reply_tokens + _SPARE_TOKENS
    return int(settings.PICTUS_MODEL_CONTEXT) - used
