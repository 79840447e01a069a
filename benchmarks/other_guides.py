"""Guides that the model never saw, with no labels: python -m benchmarks.other_guides

data/guides.tsv holds eight model-written guides whose rows are reworded, split and merged, with the
services that each row answers. data/train_topics.txt holds the model-labelled topics of the public
training questions. Together they say which rows are right.
"""

import csv
from collections import Counter, defaultdict
from dataclasses import asdict, replace
from datetime import date
from itertools import groupby
from pathlib import Path

from benchmarks.common import DATA, OWN_DATA, enter, questions, show, trained_home
from kg.guide import Row
from kg.readers import read_guide
from nlp.catalogue.services import SERVICES
from nlp.questions import Question
from nlp.scoring import figures, marks

# The catalogue's writers saw the questions before this one.
FIRST_UNSEEN = 600
# For these any of the usual grounds is right, where the guide has no row of their own.
VAGUE = ("move_in", "move_local", "employment", "graduate")
# Written with no sight of the catalogue.
LABELLED_GUIDES = {
    "five guides that linking was designed on": ("usual_names", "unusual_names", "river", "lake", "harbour"),
    "three guides held out from that": ("hill", "border", "plain"),
}


def snapshot_of(rows: list[Row]):
    """These rows alone, with the live model. Nothing is published."""
    from chatbot.guides.snapshot import Snapshot, live_snapshot
    from chatbot.guides.versions import next_version

    return Snapshot([next_version(Snapshot(), "guide", rows)], model=live_snapshot().model)


def marks_on(rows: list[Row], asked: list[Question]) -> list[dict[str, bool]]:
    from chatbot.guides.building import build_engine

    engine = build_engine(snapshot_of(rows))
    return [marks(one, asdict(engine.answer(one.text, today=date.today()).reply)) for one in asked]


def relabelled(table: list[dict[str, str]]) -> list[Question]:
    rows_of = defaultdict(list)
    for line in table:
        for service in line["services"].split():
            rows_of[service].append((line["item"], line["case"]))

    def right_for(topic: str) -> list[tuple[str, str]]:
        service = SERVICES[topic]
        offered = [row for choice in service.choices for row in rows_of[choice]] if topic in VAGUE else []
        return next((rows_of[key] for key in (topic, *service.instead) if rows_of[key]), offered)

    topics = [line.split()[1:] for line in (OWN_DATA / "train_topics.txt").read_text().splitlines()]
    result = []
    for question, its in list(zip(questions("train"), topics, strict=True))[FIRST_UNSEEN:]:
        answers = list({row: None for topic in its if topic in SERVICES for row in right_for(topic)})
        result.append(replace(question, answers=answers, clear=len(answers) == 1))
    return result


def link_verdict(links: list, services: set[str]) -> str:
    found = {link.service for link in links}
    if not found:
        return "missed" if services else "right"
    verdict = (
        "right"
        if 2 * len(found & services) >= len(found | services)
        else "partly"
        if found & services
        else "wrong"
    )
    return verdict if links[0].sure else f"{verdict} (doubtful)"


def written_guides() -> None:
    from chatbot.guides.linking import links_for

    with (OWN_DATA / "guides.tsv").open(encoding="utf-8") as file:
        lines = list(csv.DictReader(file, delimiter="\t"))
    verdicts, found = Counter(), []
    for _, group in groupby(lines, lambda line: line["guide"]):
        table = list(group)
        rows = [
            Row(one["category"], one["item"], one["case"], {"materials": one["materials"]}) for one in table
        ]
        for links, line in zip(links_for(snapshot_of(rows)), table, strict=True):
            verdicts[link_verdict(links, set(line["services"].split()))] += 1
        found += marks_on(rows, relabelled(table))
    show(f"links of {len(lines)} rows", dict(verdicts.most_common()))
    show("eight written guides", figures(found))


def labelled_marks(name: str, folder: Path = OWN_DATA / "guides") -> list[dict[str, bool]]:
    """A written guide's labels are lines of a question's number and its right rows' numbers."""
    asked = questions("train")
    rows = read_guide((folder / f"{name}.csv").read_bytes(), "guide.csv").rows
    labelled = []
    for line in (OWN_DATA / "guides" / f"{name}_labels.txt").read_text().splitlines():
        number, *right = map(int, line.split())
        answers = [(rows[place - 1].item, rows[place - 1].case) for place in right]
        labelled.append(replace(asked[number - 1], answers=answers, clear=len(answers) == 1))
    return marks_on(rows, labelled)


def main() -> None:
    enter(trained_home("first_day"))
    written_guides()
    for title, names in LABELLED_GUIDES.items():
        show(title, figures(mark for name in names for mark in labelled_marks(name)))
    show("the fictional city, with training questions", figures(labelled_marks("practice", DATA / "guides")))
    guides = {
        name: read_guide((DATA / "guides" / f"{name}.csv").read_bytes(), "guide.csv").rows
        for name in ("linyi", "guangdong", "jilin")
    }
    found = []
    for third in range(3):
        rows = [row for place, row in enumerate(guides["linyi"]) if place % 3 != third]
        names = {(row.item, row.case) for row in rows}
        asked = [
            replace(one, answers=[a for a in one.answers if a in names])
            for one in questions("linyi_questions")
        ]
        found += marks_on(rows, [replace(one, clear=one.clear and bool(one.answers)) for one in asked])
    show("linyi, each third of its rows removed", figures(found))
    for name in ("guangdong", "jilin"):
        show(
            f"{name}, outside the catalogue", figures(marks_on(guides[name], questions(f"{name}_questions")))
        )


if __name__ == "__main__":
    main()
