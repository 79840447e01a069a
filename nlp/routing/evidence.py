"""Everything that the network is given about a letter, the same in training and in serving."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlp.routing import memory
from nlp.routing.duties import Duties
from nlp.routing.entities import KINDS
from nlp.routing.memory import Recall
from nlp.routing.subgraphs import EventGraph
from nlp.routing.table import Table
from nlp.text.cleaning import normalise

# Where each source's clues are, among those of a department.
LETTER_CLUES = memory.CLUES + 2
GRAPH_CLUES = slice(LETTER_CLUES, LETTER_CLUES + KINDS)
DUTY_CLUES = slice(GRAPH_CLUES.stop, GRAPH_CLUES.stop + 2)
CLUES = DUTY_CLUES.stop

_KIND_OF_BODY = re.compile(r"(?<=..)(人民政府|街道办事处|管理局|委员会|中心|街道|[局镇乡委办科处所])$")

Evidence = dict[str, np.ndarray]


@dataclass(frozen=True)
class Departments:
    """As they were at training."""

    ids: list[int]
    names: list[str]
    duty_texts: list[str]

    @classmethod
    def of(cls, ids: Sequence[int], names: Mapping[int, str], duties: Mapping[int, str]) -> "Departments":
        return cls(
            list(ids), [normalise(names[each]) for each in ids], [duties.get(each, "") for each in ids]
        )

    @cached_property
    def duties(self) -> Duties:
        return Duties(dict(enumerate(self.duty_texts)))

    def clues(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        """Whether the letter names each department, in full or in part; and how its duties match."""
        named = [(name in text, _KIND_OF_BODY.sub("", name) in text) for name in self.names]
        matched = np.zeros((len(self.ids), 2))
        for place, match in self.duties.match(text).items():
            matched[place] = 5 * match.cosine, match.votes
        return np.array(named), matched


def gather(
    texts: Sequence[str], table: Table, recall: Recall, graph: EventGraph, departments: Departments
) -> Evidence:
    """Named and ordered as the arguments of `Network.forward`."""
    subgraphs = map(graph.retrieve, table.entity_places(), table.meanings, recall.nearness)
    nodes, edges, members, which, ranks = map(np.stack, zip(*subgraphs, strict=True))
    named, matched = map(np.stack, zip(*map(departments.clues, texts), strict=True))
    return {
        "clues": np.concatenate([recall.clues, named, ranks, matched], -1, dtype=np.float32),
        "meaning": table.meanings,
        "nodes": nodes,
        "edges": edges,
        "members": members,
        "departments": which,
    }
