"""What every kind of figure has in common."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, model_validator

MAX_NODES = 200
MAX_LINKS = 400

# Control characters, and the code points that XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def tidy(text: str) -> str:
    """The text on one line, without control characters."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


def _as_text(value: object) -> object:
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return tidy(value) if isinstance(value, str) else value


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("must not be blank")
    return text


Text = Annotated[str, BeforeValidator(_as_text)]
Label = Annotated[Text, AfterValidator(_not_blank)]


@dataclass(frozen=True)
class Element:
    """One thing that a figure says. `key` is its dotted path in the figure's JSON."""

    key: str
    label: str
    detail: str = ""
    when: str = ""
    context: str = ""


class Part(BaseModel):
    """A piece of a figure's JSON. An unknown field is refused, because it would be lost unseen."""

    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True, defer_build=True)


class Labelled(Part):
    """A label with an optional sentence under it. A bare string stands for the label."""

    label: Label
    detail: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_label(cls, data: object) -> object:
        return {"label": data} if isinstance(data, str) else data


class Figure(Part):
    """What a figure means. Each kind is a subclass in `kinds/`."""

    graphic_types: ClassVar[tuple[str, ...]] = ()

    kind: str
    title: Text = ""

    def to_json(self) -> dict[str, Any]:
        fields = self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        return {"kind": self.kind, "title": self.title, **fields}

    def elements(self) -> list[Element]:
        """Everything that the figure says."""
        raise NotImplementedError
