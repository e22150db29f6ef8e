"""A function that the lesson states in full, where it speaks of graphs, becomes a graph."""

import re
from collections.abc import Iterator

from lessons.errors import PictusError
from lessons.text import Block, Sentence
from visuals.figures import Figure, parse_figure
from visuals.figures.text.maths import written
from visuals.rules.find import Find
from visuals.rules.reading import Reading

_WHY = "The lesson states a function, and its graph shows how it behaves."
_MOST_CURVES = 3
_MOST_GRAPHS = 2
_MOST_TRIED = 40
_LEFT = r"(?:y|[fgh] ?(?:\\left)?\( ?x ?(?:\\right)?\)) ?="
_TYPESET = re.compile(rf"\$\s*({_LEFT}[^$=<>]{{1,80}}?)[\s.,;]*\$")
# In plain text, it must end where its sentence goes on in words, so that none is cut short.
_PLAIN = re.compile(
    rf"(?<![\w+*/^-])(?<![-+–−] )({_LEFT}(?:[ x\d+*/^()²³–−-]|\.(?=\d)){{1,60}}?)"
    r"(?=[.,;:](?!\d)|$| [^\W\dx][^\W\d]+ | ?[\u3000-\u9fff，])"
)
_COMMAND = re.compile(r"\\[a-z]+|(?<![a-z])(?:sin|cos|tan|ln|log|sqrt|e)(?![a-z])")


def functions(reading: Reading) -> Iterator[Find]:
    seen: set[str] = set()
    sure = 0
    for block in reading.blocks("paragraph", "maths", "callout"):
        stated = {text: s for s in reading.sentences(block.index) for text in _stated(s)}
        new = {text.replace(" ", "") for text in stated} - seen
        if not new or len(stated) > _MOST_CURVES or len(seen) > _MOST_TRIED or reading.is_caption(block):
            continue
        seen |= new
        if figure := _graph(list(stated), block, reading):
            is_sure = sure < _MOST_GRAPHS and _is_about_graphs(block, reading)
            sure += is_sure
            citations = {f"expressions.{n}": [sentence.index] for n, sentence in enumerate(stated.values())}
            yield Find(figure, "function_graph", block.index, _WHY, 5.8, citations, not is_sure)


def _stated(sentence: Sentence) -> Iterator[str]:
    """Each function of x that has numbers for all its other letters."""
    if "=" not in sentence.text:
        return
    plain = re.sub(r"\$[^$]*\$", "\ufffc", sentence.text)
    for text in [*_TYPESET.findall(sentence.text), *_PLAIN.findall(plain)]:
        letters = set(re.findall(r"[^\W\d_²³]", _COMMAND.sub("", text.partition("=")[2])))
        if letters == {"x"}:
            yield text.strip()


def _graph(stated: list[str], block: Block, reading: Reading) -> Figure | None:
    names = [written(f"${text}$") for text in stated]
    title = reading.lexicon.listed(names) if len(names) > 1 else names[0]
    if len(title) > 80 or "\\" in title:
        title = reading.heading(reading.section_of(block.index))
    expressions = [{"latex": text.replace("–", "-")} for text in stated]
    try:
        return parse_figure({"kind": "function_graph", "title": title, "expressions": expressions})
    except PictusError:
        return None


def _is_about_graphs(block: Block, reading: Reading) -> bool:
    """A question is left alone, since the graph might answer it."""
    section = reading.section_of(block.index)
    around = reading.document.blocks[
        max(section.blocks.start, block.index - 1) : min(section.blocks.stop, block.index + 2)
    ]
    text = " ".join([reading.heading(section), *(each.text for each in around)])
    is_asked = bool(re.search("[?？؟]", block.text)) or (
        block.kind == "callout" and block.node.info != "example"
    )
    return reading.lexicon.says("graphs", text) and not is_asked
