"""Nodes joined by links: flowcharts, decision trees and concept maps."""

from typing import Literal, Self

from pydantic import Field, model_validator

from visuals.figures.figure import MAX_LINKS, MAX_NODES, Element, Figure, Label, Labelled, Part, Text


class Node(Labelled):
    shape: Literal["box", "decision", "terminal"] = "box"


class Link(Part):
    """An arrow between two nodes, which it names by their labels."""

    source: Label = Field(alias="from")
    target: Label = Field(alias="to")
    label: Text = ""
    detail: Text = ""


class Graph(Figure):
    graphic_types = ("flowchart", "decision_tree", "concept_map", "diagram")

    kind: Literal["graph"] = "graph"
    nodes: list[Node] = Field(default=[], max_length=MAX_NODES)
    links: list[Link] = Field(min_length=1, max_length=MAX_LINKS)

    @model_validator(mode="after")
    def _add_the_nodes_that_only_links_name(self) -> Self:
        known: set[str] = set()
        for node in self.nodes:
            if node.label in known:
                raise ValueError(f"has two nodes labelled “{node.label}”, which links cannot tell apart")
            known.add(node.label)
        named = dict.fromkeys(end for link in self.links for end in (link.source, link.target))
        self.nodes.extend(Node(label=label) for label in named if label not in known)
        if len(self.nodes) > MAX_NODES:
            raise ValueError(f"has {len(self.nodes)} nodes, and the limit is {MAX_NODES}")
        return self

    def elements(self) -> list[Element]:
        nodes = [Element(f"nodes.{n}", node.label, node.detail) for n, node in enumerate(self.nodes)]
        links = [
            Element(f"links.{n}", link.label, link.detail, context=f"{link.source} → {link.target}")
            for n, link in enumerate(self.links)
        ]
        return nodes + links
