from dataclasses import dataclass, field

from kg.exploring.explorer import Shown


@dataclass
class Drawing:
    """A piece of a graph. Each node comes after the one that it hangs from."""

    nodes: dict[str, Shown] = field(default_factory=dict)
    # (from id, edge, to id)
    edges: list[tuple[str, str, str]] = field(default_factory=list)

    def join(self, start: Shown, edge: str, end: Shown) -> None:
        self.nodes |= {start.id: start, end.id: end}
        if (start.id, edge, end.id) not in self.edges:
            self.edges.append((start.id, edge, end.id))
