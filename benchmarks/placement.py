"""Three ways to place training pods, on a real control plane with made-up nodes.

Pods arrive one at a time and never end. `--tune` compares each way's settings, on seeds of their own.

`default` is kube-scheduler's own profile, which does not weigh GPUs, and `balanced` is the shipped one.
`paper` is the score in cluster/extender.py.
The scheduler breaks ties at random, so runs differ a little.
"""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, product
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import yaml
from scipy import stats

from benchmarks.cluster.control_plane import GPU, Cluster, control_plane, node_for
from benchmarks.cluster.workloads import CLUSTERS, MIXES, Size, queue_for, total
from benchmarks.common import show

SHIPPED = Path(__file__).parents[1] / "deploy" / "kubernetes" / "scheduler" / "config.yaml"
PODS = "/api/v1/namespaces/default/pods"
NODES = {f"{name}-{place}": size for name, sizes in CLUSTERS.items() for place, size in enumerate(sizes)}
# With this weight a score decides, and the scheduler's other scores only break ties.
DECISIVE = 100
# A way, and its setting: the plug-in's weight, or the paper's alpha.
COMPARED = [("default", 0), ("balanced", DECISIVE), ("paper", 0.5)]
TUNED = [("default", 0), *product(["balanced"], (1, 5, DECISIVE)), *product(["paper"], (0.3, 0.5, 0.7))]
SEEDS, TUNING_SEEDS = range(20), range(100, 103)

_numbers = count()


class Result(NamedTuple):
    cluster: str
    # Percentages allocated, and the points between the two on the average GPU node.
    gpu: float
    cpu: float
    gap: float
    pending: int
    pods: int


@contextmanager
def scheduling(cluster: Cluster, way: str, setting: float) -> Iterator[None]:
    config: dict[str, Any] = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "leaderElection": {"leaderElect": False},
    }
    with ExitStack() as running:
        if way == "balanced":
            config["profiles"] = [balanced_profile(int(setting))]
        if way == "paper":
            url = running.enter_context(cluster.extender(setting))
            config["extenders"] = [{"urlPrefix": url, "prioritizeVerb": "score", "weight": DECISIVE}]
        with cluster.scheduler(config):
            yield


def balanced_profile(weight: int) -> dict[str, Any]:
    """The shipped one."""
    (profile,) = yaml.safe_load(SHIPPED.read_text())["profiles"]
    profile["plugins"]["score"]["enabled"][0]["weight"] = weight
    return profile | {"schedulerName": "default-scheduler"}


def place(cluster: Cluster, changes: Iterator[dict[str, Any]], pod: Size, group: str) -> str | None:
    name, gpus = f"pod-{next(_numbers)}", {GPU: pod.gpus} if pod.gpus else {}
    resources = {"requests": {"cpu": pod.cpus, "memory": f"{pod.gibibytes}Gi", **gpus}, "limits": gpus}
    containers = [{"name": "work", "image": "none", "resources": resources}]
    spec = {"nodeSelector": {"group": group}, "containers": containers, "terminationGracePeriodSeconds": 0}
    cluster.call("POST", PODS, {"metadata": {"name": name}, "spec": spec})
    if not (node := node_for(name, changes)):
        # It would take the room that clearing up frees.
        cluster.call("DELETE", f"{PODS}/{name}")
    return node


def run(cluster: Cluster, way: str, setting: float, seeds: range) -> list[Result]:
    results, changes = [], cluster.watch(PODS)
    with scheduling(cluster, way, setting):
        # The groups take turns, so the scheduler has long seen a group cleared when its next queue comes.
        for seed, mix, group in product(seeds, MIXES, CLUSTERS):
            names = [name for name in NODES if name.startswith(group)]
            used = dict.fromkeys(names, total([]))
            pods, pending = queue_for(group, mix, seed), 0
            for pod in pods:
                if node := place(cluster, changes, pod, group):
                    used[node] = total([used[node], pod])
                else:
                    pending += 1
            cluster.call("DELETE", PODS)
            taken, room = total(used.values()), total(CLUSTERS[group])
            gap = mean(
                abs(used[name].gpus / NODES[name].gpus - used[name].cpus / NODES[name].cpus)
                for name in names
                if NODES[name].gpus
            )
            gpu, cpu = 100 * taken.gpus / room.gpus, 100 * taken.cpus / room.cpus
            results.append(Result(group, gpu, cpu, 100 * gap, pending, len(pods)))
    return results


def report(name: str, results: list[Result], other: list[Result]) -> None:
    """Means over the queues. In brackets, the paired difference from `other`, with its 95% interval."""
    for group in ("", *CLUSTERS):
        pairs = [pair for pair in zip(results, other, strict=True) if group in ("", pair[0].cluster)]
        figures = {}
        for figure in ("gpu", "cpu", "gap", "pending"):
            figures[figure] = f"{mean(getattr(own, figure) for own, _ in pairs):.2f}"
            if results is not other:
                moves = [getattr(own, figure) - getattr(base, figure) for own, base in pairs]
                margin = stats.t.ppf(0.975, len(moves) - 1) * stats.sem(moves)
                figures[figure] += f" ({mean(moves):+.2f} ±{margin:.2f})"
        size = f"{len(pairs)} queues of {mean(own.pods for own, _ in pairs):.0f} pods"
        show(f"{name}, {group or 'all'}: {size}", figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tune", action="store_true")
    ways, seeds = (TUNED, TUNING_SEEDS) if parser.parse_args().tune else (COMPARED, SEEDS)
    with tempfile.TemporaryDirectory() as folder, control_plane(Path(folder)) as cluster:
        for name, size in NODES.items():
            cluster.add_node(name, *size, group=name.partition("-")[0])
        results = {}
        for way, setting in ways:
            results[way] = run(cluster, way, setting, seeds)
            report(f"{way} {setting or ''}".strip(), results[way], results["default"])
    if ways is COMPARED:
        report("paper against balanced", results["paper"], results["balanced"])


if __name__ == "__main__":
    main()
