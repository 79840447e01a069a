"""The explorer's reads on guangdong.csv, through the admin's views, and what its graph costs a publish."""

import random
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from benchmarks.common import enter, publish, questions, show

READS = 60


def main(home: Path) -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    from chatbot.guides import live
    from kg.schema import build_graph
    from kg.stores.embedded import write_graph

    rows, start = list(live.engine().directory.rows.values()), perf_counter()
    write_graph(graph := build_graph("timed", rows), home / "timed")
    sizes = {label: len(nodes) for label, nodes in graph.nodes.items()}
    show("Building the graph", {"seconds": round(perf_counter() - start, 2)} | sizes)

    client, chance = Client(headers={"host": "localhost"}), random.Random(0)
    client.force_login(User.objects.create_superuser("timer"))

    def some(*labels: str) -> list[tuple[str, str]]:
        nodes = [
            (f"{label}:{key.split(':')[-1]}", its[0])
            for label in labels
            for key, its in graph.nodes[label].items()
        ]
        return chance.sample(nodes, READS)

    reads = {
        "search": [{"text": name[:3]} for _, name in some("Item")],
        "expand": [{"node": node} for node, _ in some("Category", "Item", "Material")],
        "needs": [{"text": name} for name in ["身份证", "营业执照", *(name for _, name in some("Material"))]],
        "path": [{"text": question.text} for question in questions("guangdong_questions")[:READS]],
    }
    for name, queries in reads.items():
        times = []
        for query in queries:
            start = perf_counter()
            assert client.get(f"/admin/graph/{name}/", query).status_code == 200
            times.append(1000 * (perf_counter() - start))
        show(name, {"median_ms": round(median(times), 1), "p95_ms": round(quantiles(times, n=20)[-1], 1)})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        publish(Path(scratch), "guangdong")
        enter(Path(scratch))
        main(Path(scratch))
