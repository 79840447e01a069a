"""The headline figures, through `wenban ask --jsonl`: python -m benchmarks.answers"""

import json
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.common import offtopic, publish, questions, show, trained_home, wenban
from nlp.questions import Question
from nlp.scoring import figures, marks


def score(home: Path, asked: list[Question]) -> dict[str, float]:
    feed = "".join(json.dumps({"text": question.text}) + "\n" for question in asked).encode()
    replies = list(map(json.loads, wenban(home, "ask", "--jsonl", feed=feed).splitlines()))
    found = [marks(question, reply) for question, reply in zip(asked, replies, strict=True)]
    wrong = Counter(reply["row_id"] for reply, its in zip(replies, found, strict=True) if its["wrong"])
    return figures(found) | {
        "wrong answers": wrong.total(),
        "most from one row": max(wrong.values(), default=0),
    }


def report(name: str, home: Path, *files: str) -> None:
    for file in files:
        show(f"{name}: {file}", score(home, questions(file)))
    show(f"{name}: offtopic", score(home, offtopic()))


def main() -> None:
    for guide, files in {"linyi": ("dev", "dev_written"), "practice": ("practice",)}.items():
        with tempfile.TemporaryDirectory() as home:
            publish(Path(home), guide)
            report(f"starter, {guide}, no labels", Path(home), *files)
    report("trained, linyi, labels", trained_home("labelled"), "dev", "dev_written")
    report("trained, practice, no labels", trained_home("first_day"), "practice")


if __name__ == "__main__":
    main()
