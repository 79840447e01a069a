"""The paper's score as a kube-scheduler extender. It prefers the node where a pod evens GPU and CPU use."""

import argparse
import json
import ssl
from collections.abc import Callable, Iterable
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener

GPU = "nvidia.com/gpu"
RUNNING_PODS = "/api/v1/pods?fieldSelector=spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed"
_UNITS = {"m": 1e-3, "k": 1e3}

Object = dict[str, Any]


def amount(resources: Object, name: str) -> float:
    text = str(resources.get(name, 0))
    return float(text[:-1]) * _UNITS[text[-1]] if text[-1] in _UNITS else float(text)


def shares(pods: Iterable[Object], node: Object) -> tuple[float, float]:
    """Of the node's GPUs and cores, what these pods request."""
    requests = [
        each.get("resources", {}).get("requests", {}) for pod in pods for each in pod["spec"]["containers"]
    ]

    def share(name: str) -> float:
        room = amount(node["status"]["allocatable"], name)
        return sum(amount(request, name) for request in requests) / room if room else 0

    return share(GPU), share("cpu")


def score(pod: Object, node: Object, running: Iterable[Object], weight: float) -> float:
    """10 - |a U_gpu - b U_cpu| * 10, with a + b = 1 and the pod placed.

    Made-up nodes do no work, so what is requested stands in for what is used. The paper gives no weights,
    only that they follow the pod's kind: `weight` goes to the resource of which it takes the larger share.
    """
    neighbours = [other for other in running if other["spec"]["nodeName"] == node["metadata"]["name"]]
    (asks_gpu, asks_cpu), (gpu, cpu) = shares([pod], node), shares([pod, *neighbours], node)
    alpha = weight if asks_gpu > asks_cpu else 1 - weight
    return 10 - abs(alpha * gpu - (1 - alpha) * cpu) * 10


def running_pods(api: str, account: Path) -> list[Object]:
    """`account` holds ca.crt and token."""
    tls = ssl.create_default_context(cafile=account / "ca.crt")
    request = Request(
        api + RUNNING_PODS, headers={"Authorization": f"Bearer {(account / 'token').read_text()}"}
    )
    with build_opener(ProxyHandler({}), HTTPSHandler(context=tls)).open(request, timeout=10) as response:
        return json.load(response)["items"]


def score_server(port: int, list_pods: Callable[[], list[Object]], weight: float) -> HTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            asked, running = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), list_pods()
            scores = [
                {"Host": node["metadata"]["name"], "Score": round(score(asked["Pod"], node, running, weight))}
                for node in asked["Nodes"]["items"]
            ]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(scores).encode())

    return HTTPServer(("127.0.0.1", port), Handler)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--api", required=True, help="the API server's address")
    parser.add_argument("--account", type=Path, required=True, help="a folder with ca.crt and token")
    parser.add_argument("--weight", type=float, default=0.5)
    given = parser.parse_args()
    score_server(given.port, partial(running_pods, given.api, given.account), given.weight).serve_forever()
