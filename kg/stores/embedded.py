"""The default store: one ladybug file for each version of a graph."""

import csv
import glob
import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

import ladybug

from kg.graph import Graph
from kg.ontology import COMMON_PROPERTIES
from kg.stores.protocol import Parameter

# Left unset, every open database maps 8 TiB, and the sixteenth fails.
MAX_FILE_BYTES = 1 << 33
READ_BUFFER_BYTES = 64 << 20
WRITE_BUFFER_BYTES = 1 << 30
# The parallel reader takes no line break inside a field.
CSV_OPTIONS = "header=false, auto_detect=false, parallel=false"


def write_graph(graph: Graph, path: Path) -> None:
    with (
        ladybug.Database(
            path, buffer_pool_size=WRITE_BUFFER_BYTES, max_db_size=MAX_FILE_BYTES, max_num_threads=1
        ) as database,
        ladybug.Connection(database) as connection,
        TemporaryDirectory(dir=path.parent) as scratch,
    ):
        file = Path(scratch).resolve() / "records.csv"
        for label, node_type in graph.ontology.nodes.items():
            columns = ", ".join(f"`{name}` STRING" for name in (*COMMON_PROPERTIES, *node_type.properties))
            connection.execute(f"CREATE NODE TABLE `{label}`({columns}, PRIMARY KEY(key))")
            _copy(connection, file, label, graph.records(label))
        for edge, edge_type in graph.ontology.edges.items():
            pairs = ", ".join(f"FROM `{start}` TO `{end}`" for start, end in edge_type.ends)
            connection.execute(f"CREATE REL TABLE `{edge}`({pairs})")
            for start, end in edge_type.ends:
                _copy(connection, file, edge, graph.edges[edge, start, end], f", from='{start}', to='{end}'")
        # Closing does this too, but might not say if the disk were full.
        connection.execute("CHECKPOINT")


def _copy(
    connection: ladybug.Connection, file: Path, table: str, records: Iterable[tuple[str, ...]], ends: str = ""
) -> None:
    """Through a file: as a query's parameter, the records take four times as long and far more memory."""
    with file.open("w", encoding="utf-8", newline="") as lines:
        # Unquoted, an empty text would be read as null.
        csv.writer(lines, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(records)
    if file.stat().st_size:
        pattern = re.sub(r"['\\]", r"\\\g<0>", glob.escape(file.as_posix()))
        connection.execute(f"COPY `{table}` FROM '{pattern}' ({CSV_OPTIONS}{ends})")


class EmbeddedStore:
    def __init__(self, path: Path, version: str) -> None:
        self.version = version
        self._database = ladybug.Database(
            path,
            read_only=True,
            buffer_pool_size=READ_BUFFER_BYTES,
            max_db_size=MAX_FILE_BYTES,
            max_num_threads=1,
        )
        self._connection = ladybug.Connection(self._database, num_threads=1)
        self._lock = Lock()

    def query(self, cypher: str, **parameters: Parameter) -> list[list[Any]]:
        with self._lock:
            result: Any = self._connection.execute(cypher, parameters)
            return result.get_all()
