"""The public data, the trained homes that benchmarks share, and their tables."""

import json
import os
import resource
import subprocess
from collections.abc import Mapping
from pathlib import Path
from time import perf_counter

from benchmarks.served import WENBAN
from nlp.letters import Letter, read_letters
from nlp.questions import Question, read_questions

OWN_DATA = Path(__file__).parent / "data"
DATA = Path(os.environ.get("BENCH_DATA", Path(__file__).parents[2] / "shared" / "data"))
# Training takes most of half an hour, so these stay between runs. Delete one to train it again.
HOMES = Path(os.environ.get("BENCH_HOMES", Path(__file__).parents[1] / "build" / "homes"))
# A home's guide, the command that gives it more data, and the part that is trained.
SETUPS = {
    "labelled": ("linyi", ["import_questions", DATA / "questions" / "train.jsonl"], "understanding"),
    "first_day": ("practice", [], "understanding"),
    "letters": ("linyi", ["import_letters", DATA / "letters" / "train.jsonl", "--publish"], "comments"),
    "routing": ("", ["import_letters", DATA / "letters" / "train.jsonl"], "routing"),
}


def questions(name: str) -> list[Question]:
    own = OWN_DATA / f"{name}.jsonl"
    return read_questions((own if own.exists() else DATA / "questions" / own.name).read_bytes())


def letters(name: str) -> list[Letter]:
    return read_letters((DATA / "letters" / f"{name}.jsonl").read_bytes())


def offtopic() -> list[Question]:
    lines = (DATA / "questions" / "offtopic.jsonl").read_bytes().splitlines()
    return [
        Question(n, json.loads(line)["text"], [], ["unrelated"], False) for n, line in enumerate(lines, 1)
    ]


def wenban(home: Path, *arguments: object, feed: bytes | None = None) -> bytes:
    environment = os.environ | {"WENBAN_HOME": str(home), "WENBAN_AUTO_TRAIN": "off"}
    command = [*WENBAN, *map(str, arguments)]
    return subprocess.run(command, env=environment, input=feed, stdout=subprocess.PIPE, check=True).stdout


def publish(home: Path, guide: str) -> None:
    wenban(home, "import_guide", DATA / "guides" / f"{guide}.csv", "--publish")


def is_trained(setup: str) -> bool:
    return (HOMES / setup / "files" / "models").exists()


def trained_home(setup: str) -> Path:
    home, (guide, importing, part) = HOMES / setup, SETUPS[setup]
    if not is_trained(setup):
        if guide:
            publish(home, guide)
        if importing:
            wenban(home, *importing)
        start = perf_counter()
        print(wenban(home, "train", part).decode().strip())
        minutes, peak = (perf_counter() - start) / 60, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        show(f"Training {setup}", {"minutes": round(minutes, 1), "peak GB": round(peak / 2**20, 1)})
    return home


def enter(home: Path) -> None:
    """Run the product in this process, as the command would, with default settings."""
    for name in [name for name in os.environ if name.startswith("WENBAN_")]:
        del os.environ[name]
    os.environ.update(
        WENBAN_HOME=str(home),
        WENBAN_AUTO_TRAIN="off",
        WENBAN_RATE_LIMIT="off",
        DJANGO_SETTINGS_MODULE="chatbot.settings",
    )
    import django

    from chatbot.database import migrate_if_needed

    django.setup()
    migrate_if_needed()


def show(name: str, figures: Mapping[str, object]) -> None:
    print(f"{name:52}", "  ".join(f"{key} {value}" for key, value in figures.items()), flush=True)
