"""What every use pays before it gets to work."""

from time import perf_counter

import psutil

from benchmarks.common import show
from benchmarks.flows.timing import cpu_seconds, run
from benchmarks.flows.trial import Trial
from benchmarks.served import Served

QUESTION = "身份证丢了要带什么材料"


def start(trial: Trial) -> None:
    with trial.office() as office:
        run("--help", office, "--help")
        run("ask --help", office, "ask", "--help")
        first_answer("empty home", office)
        first_answer("restart", office)
        run("ask", office, "ask", QUESTION)
        run("doctor", office, "doctor")
        run("api_token list", office, "api_token", "list")


def first_answer(name: str, office: Served) -> None:
    started = perf_counter()
    try:
        office.start()
        office.ask(QUESTION)
        seconds, cpu = perf_counter() - started, cpu_seconds(psutil.Process(office.process.pid))
        figures = {"seconds": f"{seconds:5.1f}", "cpu": f"{cpu:5.1f}"}
        show(f"serve to first answer: {name}", figures | {"peak MB": f"{office.peak_megabytes():4.0f}"})
    finally:
        office.kill()
