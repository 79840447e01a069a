"""A version of a graph in Neo4j.

The Community edition has one database, so every node also carries a label that names its graph and version.
Neo4j keeps counts by label, which lets every query check at no cost that the whole version is there.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any
from urllib.parse import unquote, urlsplit

from neo4j import READ_ACCESS, WRITE_ACCESS, GraphDatabase, NotificationMinimumSeverity

from kg.ontology import COMMON_PROPERTIES, Ontology
from kg.stores.protocol import GraphStore, Parameter

BATCH = 2000
CONNECT_SECONDS = 3


class Neo4j:
    """The server at `bolt://user:password@host:port/database`. It connects when first asked."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self._database = unquote(parts.path.strip("/")) or "neo4j"
        self._driver = GraphDatabase.driver(
            f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}",
            auth=(unquote(parts.username), unquote(parts.password or "")) if parts.username else None,
            connection_timeout=CONNECT_SECONDS,
            connection_acquisition_timeout=CONNECT_SECONDS,
            notifications_min_severity=NotificationMinimumSeverity.OFF,
            telemetry_disabled=True,
        )

    def read(self, cypher: str, **parameters: Any) -> list[list[Any]]:
        return self._run(READ_ACCESS, cypher, parameters)

    def write(self, cypher: str, **parameters: Any) -> list[list[Any]]:
        return self._run(WRITE_ACCESS, cypher, parameters)

    def _run(self, mode: str, cypher: str, parameters: dict[str, Any]) -> list[list[Any]]:
        # Not `execute_query`, which takes three round trips and retries for half a minute.
        with self._driver.session(database=self._database, default_access_mode=mode) as session:
            return session.run(cypher, parameters).values()

    def mark_used(self, tags: Collection[str]) -> None:
        self.write(
            "UNWIND $tags AS tag MERGE (v:WenbanVersion {tag: tag}) SET v.used = timestamp()", tags=list(tags)
        )

    def prune(self, unused_seconds: float) -> None:
        """Only versions that Wenban wrote are touched."""
        unused = "MATCH (v:WenbanVersion) WHERE v.used <= timestamp() - 1000 * $seconds RETURN v.tag"
        for (tag,) in self.read(unused, seconds=unused_seconds):
            self.empty(tag)
            self.write("MATCH (v:WenbanVersion {tag: $tag}) DELETE v", tag=tag)

    def empty(self, tag: str) -> None:
        self.write(f"MATCH (n:`{tag}`) CALL (n) {{ DETACH DELETE n }} IN TRANSACTIONS OF {BATCH} ROWS")

    def close(self) -> None:
        self._driver.close()


@dataclass(frozen=True)
class Size:
    nodes: int
    edges: int

    @classmethod
    def of(cls, store: GraphStore) -> "Size":
        return cls(
            store.query("MATCH (n) RETURN count(n)")[0][0],
            store.query("MATCH ()-[r]->() RETURN count(r)")[0][0],
        )


class Neo4jStore:
    """A copy of `source`, a store that holds this version and nothing else."""

    def __init__(self, server: Neo4j, ontology: Ontology, source: GraphStore) -> None:
        self.version = source.version
        self.tag = "V_" + blake2b(repr((ontology.name, self.version)).encode(), digest_size=12).hexdigest()
        self._server, self._ontology, self._source = server, ontology, source
        size = Size.of(source)
        self._checking = (
            f"CALL () {{ MATCH (n:{self.tag}) RETURN count(n) AS _nodes }} "
            f"CALL () {{ MATCH (:{self.tag})-[r]->() RETURN count(r) AS _edges }} "
            f"WITH _nodes = {size.nodes} AND _edges = {size.edges} AS _whole "
        )

    def query(self, cypher: str, **parameters: Parameter) -> list[list[Any]]:
        """Raises where part of the version is missing: no rows would read as "the guide does not say".

        Cypher has no way to raise an error but to cause one, hence the division.
        """
        guard = "WITH 1 / toInteger(_whole) AS _checked WHERE _checked = 1 "
        return self._server.read(self._checking + guard + cypher, **parameters)

    def is_whole(self) -> bool:
        return bool(self._server.read(self._checking + "RETURN _whole")[0][0])

    def fill(self) -> None:
        """In place of whatever is there. One caller at a time."""
        write = self._server.write
        self._server.mark_used([self.tag])
        self._server.empty(self.tag)
        for label, kind in self._ontology.nodes.items():
            write(f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:`{label}`) REQUIRE n.key IS UNIQUE")
            write(f"CREATE INDEX IF NOT EXISTS FOR (n:`{label}`) ON (n.version)")
            names = [*COMMON_PROPERTIES, *kind.properties]
            values = ", ".join(f"`{name}`: r[{place}]" for place, name in enumerate(names))
            columns = ", ".join(f"n.`{name}`" for name in names)
            for batch in self._batches(f"MATCH (n:`{label}`) RETURN {columns}"):
                write(f"UNWIND $batch AS r CREATE (:`{label}`:{self.tag} {{{values}}})", batch=batch)
        for edge, edge_kind in self._ontology.edges.items():
            for start, end in edge_kind.ends:
                ends = f"(a:`{start}` {{key: r[0]}}), (b:`{end}` {{key: r[1]}})"
                for batch in self._batches(
                    f"MATCH (a:`{start}`)-[:`{edge}`]->(b:`{end}`) RETURN a.key, b.key"
                ):
                    write(f"UNWIND $batch AS r MATCH {ends} CREATE (a)-[:`{edge}`]->(b)", batch=batch)

    def _batches(self, cypher: str) -> Iterator[list[list[Any]]]:
        records = self._source.query(cypher)
        return (records[start : start + BATCH] for start in range(0, len(records), BATCH))
