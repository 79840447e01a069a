"""The manifests, on a real control plane that the test starts. No pod runs: there is no kubelet."""

import json
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
import yaml

from benchmarks.cluster.control_plane import GPU, control_plane, node_for
from benchmarks.cluster.extender import score
from benchmarks.cluster.processes import program
from chatbot.training.forgetting import DELETE_AFTER

MANIFESTS = Path(__file__).parents[2] / "deploy" / "kubernetes"
OURS = "/api/v1/namespaces/wenban"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("cluster")) as cluster:
        for folder in (MANIFESTS / "scheduler", MANIFESTS):
            kubectl(cluster, "apply", "--validate=strict", "--kustomize", folder)
        yield cluster


def kubectl(cluster, *arguments):
    """The namespace warns of any pod template that its security level would refuse."""
    options = [
        f"--kubeconfig={cluster.kubeconfig()}",
        f"--cache-dir={cluster.folder}",
        "--warnings-as-errors",
    ]
    ended = subprocess.run([program("kubectl"), *options, *arguments], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def test_training_comes_round_before_a_model_that_holds_deleted_tickets_is_deleted():
    schedule = yaml.safe_load((MANIFESTS / "training.yaml").read_text())["spec"]["schedule"]
    days = [int(day) for day in schedule.split()[-1].split(",")]
    assert max(later - day for day, later in pairwise([*days, days[0] + 7])) < DELETE_AFTER.days


@pytest.mark.services
def test_every_workload_gets_the_same_known_settings(cluster):
    (settings,) = cluster.call("GET", f"{OURS}/configmaps")["items"]
    known = (MANIFESTS.parents[1] / "chatbot" / "settings.py").read_text()
    assert all(f'"{name[7:]}"' in known for name in settings["data"] if name.startswith("WENBAN_"))
    workloads = json.loads(kubectl(cluster, "get", "-n", "wenban", "-o", "json", "deployments,cronjobs"))[
        "items"
    ]
    assert [each["metadata"]["name"] for each in workloads] == ["web", "worker", "train"]
    assert all(settings["metadata"]["name"] in json.dumps(each["spec"]) for each in workloads)


@pytest.mark.services
def test_the_shipped_scheduler_puts_a_training_pod_where_it_evens_the_load(cluster):
    cluster.add_node("many-cores", gpus=2, cpus=64, gibibytes=256)
    cluster.add_node("even", gpus=4, cpus=16, gibibytes=64)
    bind_shared_volume(cluster)
    template = cluster.call("GET", "/apis/batch/v1/namespaces/wenban/cronjobs/train")["spec"]["jobTemplate"]
    token = kubectl(cluster, "create", "token", "-n", "kube-system", "wenban-training-scheduler").strip()
    config = yaml.safe_load((MANIFESTS / "scheduler" / "config.yaml").read_text())
    config["profiles"].append({"schedulerName": "default-scheduler"})
    spec, changes = template["spec"]["template"]["spec"], cluster.watch(f"{OURS}/pods")
    with cluster.scheduler(config, token):
        for scheduler, node in (("default-scheduler", "many-cores"), (spec["schedulerName"], "even")):
            pod = {"metadata": {"name": scheduler}, "spec": spec | {"schedulerName": scheduler}}
            cluster.call("POST", f"{OURS}/pods", pod)
            assert node_for(scheduler, changes) == node
            cluster.call("DELETE", f"{OURS}/pods/{scheduler}?gracePeriodSeconds=0")


def bind_shared_volume(cluster):
    """As the volume controller would."""
    claim = cluster.call("GET", path := f"{OURS}/persistentvolumeclaims/shared")
    volume = {
        "capacity": {"storage": "20Gi"},
        "accessModes": ["ReadWriteMany"],
        "hostPath": {"path": "/none"},
    }
    cluster.call("POST", "/api/v1/persistentvolumes", {"metadata": {"name": "shared"}, "spec": volume})
    claim["spec"]["volumeName"] = "shared"
    claim["metadata"]["annotations"]["pv.kubernetes.io/bind-completed"] = "yes"
    cluster.call("PUT", path, claim)


def test_the_benchmarks_extender_follows_the_formula():
    def pod(node_name="", **requests):
        return {"spec": {"nodeName": node_name, "containers": [{"resources": {"requests": requests}}, {}]}}

    node = {"metadata": {"name": "a"}, "status": {"allocatable": {"cpu": "8000m", GPU: "2"}}}
    running = [pod("a", cpu="1500m"), pod("b", cpu="8")]
    # Taken with the pod placed: 1/2 of the GPUs and 1/4 of the cores; then none and 3/4.
    assert score(pod(cpu="500m", **{GPU: "1"}), node, running, 0.7) == pytest.approx(10 - (0.35 - 0.075) * 10)
    assert score(pod(cpu="4500m"), node, running, 0.7) == pytest.approx(10 - 0.7 * 0.75 * 10)
