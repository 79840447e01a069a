"""Everything that the network is given about a letter, the same in training and in serving."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nlp.routing import memory
from nlp.routing.departments import Departments
from nlp.routing.entities import KINDS
from nlp.routing.memory import Memory, Recall, softened
from nlp.routing.mentions import Mentions
from nlp.routing.subgraphs import EventGraph
from nlp.routing.table import Table

# Where each source's clues are, among those of a department.
LETTER_CLUES = memory.CLUES + 7
GRAPH_CLUES = slice(LETTER_CLUES, LETTER_CLUES + KINDS)
DUTY_CLUES = slice(GRAPH_CLUES.stop, GRAPH_CLUES.stop + 2)
CLUES = DUTY_CLUES.stop

Evidence = dict[str, np.ndarray]


class Sources(NamedTuple):
    departments: Departments
    memory: Memory
    mentions: Mentions
    graph: EventGraph

    def gather(self, texts: Sequence[str], table: Table) -> tuple[Evidence, Recall]:
        """The evidence is named and ordered as the arguments of `Network.forward`."""
        recall = self.memory.recall(table)
        subgraphs = map(self.graph.retrieve, table.entity_places(), table.meanings, recall.nearness)
        nodes, edges, members, which, ranks = map(np.stack, zip(*subgraphs, strict=True))
        duties = np.stack([self.departments.duty_clues(text) for text in texts])
        clues = [recall.clues, self._name_clues(texts, table, recall), ranks, duties]
        evidence = {
            "clues": np.concatenate(clues, -1, dtype=np.float32),
            "meaning": table.meanings,
            "nodes": nodes,
            "edges": edges,
            "members": members,
            "departments": which,
        }
        return evidence, recall

    def _name_clues(self, texts: Sequence[str], table: Table, recall: Recall) -> np.ndarray:
        in_full, in_part = self.departments.named_in(texts, in_full=True), self.departments.named_in(texts)
        expected, areas = self.mentions.expect(table.texts), self.departments.areas
        # The subject tells that some town should deal with it, and only the place tells which.
        any_area = softened(recall.clues[..., 0].clip(0) @ areas)
        by_area = [areas * each for each in (any_area[:, None], in_full, (in_full @ areas)[:, None])]
        return np.stack([in_full, in_part, expected, softened(expected), *by_area], -1)
