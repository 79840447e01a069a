"""The event graph as matrices, and the subgraph that personalised PageRank finds in it for a letter.

Each past letter is one event node, joined to its triggers, types and arguments and to its department.
"""

from typing import NamedTuple

import numpy as np

from nlp.routing.entities import KINDS
from nlp.routing.table import Past

RESTART = 0.7
ROUND_TRIPS = 3
# A subgraph's places: for the rarest seeds of each kind, the best events of each, and their departments.
SEEDS = (4, 2, 6)
EVENTS = 6
DEPARTMENTS = 10
NODES = sum(SEEDS) + KINDS * EVENTS + DEPARTMENTS
# Which of the five types a node is, then its PageRank, rarity, nearness and likeness.
_EVENT, _DEPARTMENT, _RANK, _RARITY, _NEARNESS, _LIKENESS, FEATURES = range(KINDS, KINDS + 7)


class Subgraph(NamedTuple):
    nodes: np.ndarray
    edges: np.ndarray
    # Which nodes are in each kind's own subgraph, and in their union.
    members: np.ndarray
    # Each node's department, or -1 if it is not one.
    departments: np.ndarray
    # department, kind: the logarithm of its share of that kind's walk.
    ranks: np.ndarray


class EventGraph:
    def __init__(self, past: Past, departments: int, kinds: np.ndarray, kept: float = 1.0) -> None:
        """`kept` below 1 drops edges at random, to measure what an incomplete graph costs."""
        chance = np.random.default_rng(0)
        self._holds = past.entities.copy()
        self._holds.data *= chance.random(self._holds.nnz) < kept
        self._holds.eliminate_zeros()
        self._held_by = self._holds.T.tocsr()
        self._dealt_by = np.where(chance.random(len(past)) < kept, past.departments, -1)
        self._labels = (self._dealt_by[:, None] == np.arange(departments)).astype(np.float32)
        self._meanings, self._kinds = past.meanings, kinds
        self._events_of, self._entities_of = np.diff(self._held_by.indptr), np.diff(self._holds.indptr)

    def retrieve(self, entities: np.ndarray, meaning: np.ndarray, nearness: np.ndarray) -> Subgraph:
        entities = entities[np.argsort(self._events_of[entities], kind="stable")]
        entities = entities[self._events_of[entities] > 0]
        seeds = [entities[self._kinds[entities] == kind][:most] for kind, most in enumerate(SEEDS)]
        likeness = (self._meanings @ meaning).clip(0)
        ranks = self.pagerank(seeds, (0.1 + nearness) * (0.05 + likeness))
        best = [[event for event in np.argsort(-its)[:EVENTS] if its[event]] for its in ranks.T]
        shares = self._labels.T @ ranks
        seed_list = np.concatenate(seeds)
        events = np.array(list(dict.fromkeys(event for its in best for event in its)), int)
        reached = np.setdiff1d(self._dealt_by[events], [-1])
        departments = reached[np.argsort(-shares[reached].sum(1))][:DEPARTMENTS]

        ends = np.cumsum([len(seed_list), len(events), len(departments)])
        at_seeds, at_events, at_departments = map(slice, [0, *ends], ends)
        nodes = np.zeros((NODES, FEATURES), np.float32)
        nodes[np.arange(len(seed_list)), self._kinds[seed_list]] = 1
        nodes[at_seeds, _RARITY] = self._events_of[seed_list] ** -0.5
        nodes[at_events, _EVENT] = nodes[at_departments, _DEPARTMENT] = 1
        nodes[at_events, _RANK] = np.sqrt(ranks[events].sum(1))
        nodes[at_events, _NEARNESS], nodes[at_events, _LIKENESS] = nearness[events], likeness[events]
        nodes[at_departments, _RANK] = shares[departments].sum(1)

        edges = np.zeros((NODES, NODES), np.float32)
        # As in the paper, the inner product with the letter weighs an edge to a seed.
        edges[at_events, at_seeds] = self._holds[events].toarray()[:, seed_list] * likeness[events, None]
        edges[at_events, at_departments] = self._dealt_by[events, None] == departments
        members = np.zeros((KINDS + 1, NODES), np.float32)
        for kind, its in enumerate(best):
            members[kind, at_seeds] = self._kinds[seed_list] == kind
            members[kind, at_events] = np.isin(events, its)
            members[kind, at_departments] = np.isin(departments, self._dealt_by[its])
        members[KINDS] = members.max(0)
        which = np.full(NODES, -1)
        which[at_departments] = departments
        return Subgraph(nodes, edges + edges.T, members, which, np.log(shares + 0.01).astype(np.float32))

    def pagerank(self, seeds: list[np.ndarray], appeal: np.ndarray) -> np.ndarray:
        """event, kind: the share of a walk that restarts at those seeds and picks events by `appeal`."""
        restart = np.zeros((len(self._kinds), KINDS), np.float32)
        for kind, its in enumerate(seeds):
            restart[its, kind] = 1 / max(len(its), 1)
        leaving = (self._held_by @ appeal)[:, None] + 1e-9
        at_entities = restart
        for _ in range(ROUND_TRIPS):
            at_events = appeal[:, None] * (self._holds @ (at_entities / leaving))
            back = self._held_by @ (at_events / self._entities_of.clip(1)[:, None])
            at_entities = RESTART * restart + (1 - RESTART) * back
        return at_events
