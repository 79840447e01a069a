"""The comment retriever as an office would train it: AUC, whether what it shows helps, and its time.

Arguments choose among auc, helps, offtopic and timing. `helps` writes unlabelled pairs to build/.
"""

import csv
import hashlib
import json
import random
import sys
from datetime import date
from time import perf_counter

import numpy as np

from benchmarks.common import DATA, HOMES, OWN_DATA, enter, letters, offtopic, show, trained_home, wenban
from nlp.comments.index import CommentIndex, Entry
from nlp.comments.sentences import sentence_spans

SAMPLE = 200
COMMENTS = 100_000


def auc() -> None:
    printed = wenban(
        HOMES / "letters", "evaluate", DATA / "letters" / "dev.jsonl", "--part", "comments", "--json"
    )
    show("dev letters", json.loads(printed))


def _shown(question: str) -> list[dict[str, str]]:
    """What a citizen would see, had the guide no answer."""
    from chatbot.desk.replies.showing import with_close_replies, with_staff_words
    from chatbot.guides import live

    decline = {"status": "none", "service": "", "row_id": "", "related": []}
    return with_staff_words(with_close_replies(decline, question, live.engine(), date.today()))["replies"]


def helps() -> None:
    dev = dict(enumerate(letters("dev"), 1))
    rows = csv.DictReader((OWN_DATA / "helpful_dev.csv").read_text().splitlines())
    labels = {(int(row["letter"]), row["reply"]): int(row["helps"]) for row in rows}
    top = {line: replies[0] for line, letter in dev.items() if (replies := _shown(letter.question))}
    pairs = {
        line: (line, hashlib.sha256(reply["text"].encode()).hexdigest()[:8]) for line, reply in top.items()
    }
    for name, lines in ((f"{SAMPLE} dev letters", random.Random(0).sample(list(dev), SAMPLE)), ("all", dev)):
        shown = [pairs[line] for line in lines if line in pairs]
        judged = [labels[pair] for pair in shown if pair in labels]
        show(
            name, {"letters": len(lines), "shown": len(shown), "labelled": len(judged), "helps": sum(judged)}
        )
    unlabelled = [
        {
            "pair": pair,
            "question": dev[line].question,
            "title": top[line]["question"],
            "reply": top[line]["text"],
        }
        for line, pair in pairs.items()
        if pair not in labels
    ]
    (HOMES.parent / "unlabelled_replies.json").write_text(
        json.dumps(unlabelled, ensure_ascii=False, indent=1)
    )


def off_topic() -> None:
    from chatbot.chat.service import take_turn

    questions = offtopic()
    shown = sum(bool(take_turn(question.text)["replies"]) for question in questions)
    show("offtopic", {"questions": len(questions), "get a reply": shown})


def timing() -> None:
    from chatbot.desk.replies.ranking import RETRIEVER

    entries, comments, train = [], 0, letters("train")
    while comments < COMMENTS:
        letter = train[len(entries) % len(train)]
        entries.append(Entry(len(entries), letter.question, letter.reply))
        comments += len(sentence_spans(letter.reply))
    index = CommentIndex.build(entries, RETRIEVER.current())
    for name in ("title", "question"):
        times = []
        for letter in letters("dev")[::7]:
            start = perf_counter()
            index.search(getattr(letter, name), 3)
            times.append(1000 * (perf_counter() - start))
        p50, p95 = np.percentile(times, [50, 95]).round()
        show(f"{comments} comments, asked by {name}", {"p50 ms": p50, "p95 ms": p95})


def main() -> None:
    parts = {"auc": auc, "helps": helps, "offtopic": off_topic, "timing": timing}
    enter(trained_home("letters"))
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
