"""A real etcd, kube-apiserver and kube-scheduler on loopback, with a kubeconfig of their own."""

import json
import secrets
import shutil
import ssl
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPSConnection
from pathlib import Path
from typing import Any

from benchmarks.cluster.extender import GPU
from benchmarks.cluster.processes import free_ports, is_listening, running, serving

START_SECONDS = 180
EXTENDER = Path(__file__).with_name("extender.py")


class ApiError(Exception):
    pass


class Cluster:
    def __init__(self, folder: Path, port: int, token: str) -> None:
        self.folder, self.port, self._token = folder, port, token
        self.url = f"https://127.0.0.1:{port}"
        self._tls = ssl.create_default_context(cafile=folder / "tls.crt")
        self._connection = self._connect()

    def call(self, method: str, path: str, body: object = None) -> Any:
        text = self._send(self._connection, method, path, body).read()
        return json.loads(text) if text.startswith(b"{") else text

    def watch(self, path: str) -> Iterator[dict[str, Any]]:
        """Every change from now on."""
        now = self.call("GET", path)["metadata"]["resourceVersion"]
        events = self._send(self._connect(), "GET", f"{path}?watch=1&resourceVersion={now}", None)
        return (json.loads(line)["object"] for line in events)

    def add_node(self, name: str, gpus: int, cpus: int, gibibytes: int, **labels: str) -> None:
        """No machine stands behind it. The scheduler sees only these figures in any case."""
        room = {"cpu": str(cpus), "memory": f"{gibibytes}Gi", "pods": "110", GPU: str(gpus)}
        node = {
            "metadata": {"name": name, "labels": labels},
            "status": {"capacity": room, "allocatable": room},
        }
        self.call("POST", "/api/v1/nodes", node)

    def kubeconfig(self, token: str = "") -> Path:
        """The administrator's, unless another token is given."""
        server = {
            "server": self.url,
            "certificate-authority": str(self.folder / "tls.crt"),
        }
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "local", "cluster": server}],
            "users": [{"name": "local", "user": {"token": token or self._token}}],
            "contexts": [{"name": "local", "context": {"cluster": "local", "user": "local"}}],
            "current-context": "local",
        }
        (path := self.folder / f"kubeconfig-{secrets.token_hex(4)}").write_text(json.dumps(config))
        return path

    @contextmanager
    def scheduler(self, config: dict[str, Any], token: str = "") -> Iterator[None]:
        connection = {"kubeconfig": str(self.kubeconfig(token)), "qps": 1000, "burst": 1000}
        (path := self.folder / "scheduler.json").write_text(
            json.dumps(config | {"clientConnection": connection})
        )
        with serving(self.folder, "kube-scheduler", f"--config={path}", "--secure-port=0"):
            yield

    @contextmanager
    def extender(self, weight: float) -> Iterator[str]:
        """Gives its address."""
        shutil.copy(self.folder / "tls.crt", self.folder / "ca.crt")
        (self.folder / "token").write_text(self._token)
        (port,) = free_ports(1)
        options = [f"--port={port}", f"--api={self.url}", f"--account={self.folder}", f"--weight={weight}"]
        with running(self.folder, "extender", sys.executable, str(EXTENDER), *options) as process:
            while process.poll() is None and not is_listening(port):
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        # The scheduler passes over a failing extender without a word.
        if "Traceback" in (log := (self.folder / "extender.log").read_text()) or '" 200' not in log:
            raise ApiError(f"The extender failed: {log[-2000:]}")

    def _connect(self) -> HTTPSConnection:
        return HTTPSConnection("127.0.0.1", self.port, context=self._tls, timeout=START_SECONDS)

    def _send(self, connection: HTTPSConnection, method: str, path: str, body: object) -> Any:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        try:
            connection.request(method, path, body and json.dumps(body).encode(), headers)
            response = connection.getresponse()
        except OSError:
            connection.close()
            raise
        if response.status >= 300:
            raise ApiError(f"{method} {path}: {response.status} {response.read().decode()}")
        return response


@contextmanager
def control_plane(folder: Path) -> Iterator[Cluster]:
    key, certificate, token = folder / "tls.key", folder / "tls.crt", secrets.token_hex(16)
    self_signed = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=local -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        [*self_signed.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    (folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    clients, peers, port = free_ports(3)
    etcd = [
        f"--data-dir={folder / 'etcd'}",
        f"--listen-client-urls=http://127.0.0.1:{clients}",
        f"--advertise-client-urls=http://127.0.0.1:{clients}",
        f"--listen-peer-urls=http://127.0.0.1:{peers}",
        f"--initial-advertise-peer-urls=http://127.0.0.1:{peers}",
        f"--initial-cluster=default=http://127.0.0.1:{peers}",
    ]
    api = [
        f"--etcd-servers=http://127.0.0.1:{clients}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        f"--secure-port={port}",
        f"--tls-cert-file={certificate}",
        f"--tls-private-key-file={key}",
        f"--token-auth-file={folder / 'tokens.csv'}",
        "--authorization-mode=RBAC",
        f"--service-account-issuer=https://127.0.0.1:{port}",
        f"--service-account-key-file={certificate}",
        f"--service-account-signing-key-file={key}",
        "--service-cluster-ip-range=10.96.0.0/24",
        # These wait for controllers and kubelets, of which there are none.
        "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
    ]
    with serving(folder, "etcd", *etcd), serving(folder, "kube-apiserver", *api) as server:
        cluster, deadline = Cluster(folder, port, token), time.monotonic() + START_SECONDS
        while not _is_ready(cluster):
            if server.poll() is not None or time.monotonic() > deadline:
                raise ApiError(
                    f"kube-apiserver did not start: {(folder / 'kube-apiserver.log').read_text()[-2000:]}"
                )
            time.sleep(0.3)
        yield cluster


def node_for(name: str, changes: Iterator[dict[str, Any]]) -> str | None:
    """Waits for the scheduler's verdict on a pod. None means that it fits nowhere."""
    for pod in changes:
        if pod["metadata"].get("name") == name and (pod["spec"].get("nodeName") or _is_unschedulable(pod)):
            return pod["spec"].get("nodeName")
    raise ApiError("The watch ended early")


def _is_unschedulable(pod: dict[str, Any]) -> bool:
    return any(
        condition.get("reason") == "Unschedulable" for condition in pod["status"].get("conditions", ())
    )


def _is_ready(cluster: Cluster) -> bool:
    with suppress(OSError, ApiError):
        cluster.call("GET", "/readyz")
        return bool(cluster.call("GET", "/api/v1/namespaces/default"))
    return False
