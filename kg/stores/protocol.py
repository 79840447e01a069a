from typing import Any, Protocol

Parameter = str | int | list[str]


class GraphStore(Protocol):
    """One version of a graph, read-only."""

    version: str

    def query(self, cypher: str, **parameters: Parameter) -> list[list[Any]]: ...
