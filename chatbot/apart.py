"""Runs a function in a process of its own, so that it holds neither a web process's memory nor its GIL."""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable


def run_apart(function: Callable[..., object], *arguments: object) -> None:
    """Raises what the function does. It must end by itself, and its module must not need Django."""
    ended = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((function, arguments)),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        capture_output=True,
        check=False,
    )
    if ended.returncode:
        said = ended.stderr.decode(errors="replace")
        raise ChildProcessError(f"{function.__name__} ended with code {ended.returncode}. {said}")
    if ended.stdout:
        raise pickle.loads(ended.stdout)


def _run() -> None:
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answer:
        # Only an error may reach the parent's pipe, whatever a native library prints.
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        function, arguments = pickle.load(sys.stdin.buffer)
        try:
            function(*arguments)
        except Exception as error:
            # Pickling drops the traceback.
            error.add_note(traceback.format_exc())
            pickle.dump(error, answer)


if __name__ == "__main__":
    _run()
