"""`make bench`, with a stand-in for the benchmarks themselves."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STAND_IN = """#!/bin/sh
echo "$*" >> "$(dirname "$0")/calls"
echo "figures of $1"
! grep -qx "$*" "$(dirname "$0")/failing"
"""


@pytest.fixture
def bench(tmp_path):
    (program := tmp_path / "run").write_text(STAND_IN)
    program.chmod(0o755)
    (tmp_path / "pipeline").mkdir()

    def run(*failing):
        (tmp_path / "failing").write_text("\n".join(failing))
        (tmp_path / "calls").write_text("")
        given = [f"RUN={program}", f"INSTALL={program}", f"OUT={tmp_path}", f"SPACY={tmp_path}/pipeline"]
        command = ["make", "--no-print-directory", "--file", "benchmarks/Makefile", *given]
        ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        return ended, (tmp_path / "calls").read_text().splitlines()

    return run


def test_every_benchmark_that_the_figures_name_is_run(bench):
    ended, calls = bench()
    named = set(re.findall(r"benchmarks\.[a-z_]+", (ROOT / "docs" / "figures.md").read_text("utf-8")))
    assert ended.returncode == 0 and named and named <= {call.split()[0] for call in calls}
    assert all(find_spec(call.split()[0]) for call in calls if call.startswith("benchmarks."))


def test_a_failure_stops_only_what_needs_it_and_the_next_run_resumes(bench, tmp_path):
    ended, _ = bench("benchmarks.cosent", "kubernetes")
    assert ended.returncode and ended.stdout.endswith(": cosent placement\n")
    assert (tmp_path / "events.txt").read_text() == "figures of benchmarks.events\n"

    ended, calls = bench()
    again = [call for call in calls if call != "benchmarks.inputs"]
    assert ended.returncode == 0 and again == ["benchmarks.cosent", "kubernetes", "benchmarks.placement"]


def test_nothing_runs_without_the_data(bench):
    assert bench("benchmarks.inputs")[1] == ["benchmarks.inputs"]


def test_missing_data_is_named(tmp_path):
    command, environment = (
        [sys.executable, "-m", "benchmarks.inputs"],
        os.environ | {"BENCH_DATA": str(tmp_path)},
    )
    ended = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)
    assert ended.returncode == 1 and "guides/: linyi.csv" in ended.stderr and "BENCH_DATA=" in ended.stderr
