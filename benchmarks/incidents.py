"""Questions on the traffic accidents of the Chinese Emergency Corpus, with its labelled events.

`--plain` hides the labels, and finds the events with an extractor trained on the corpus's other reports.
`--failures` lists the questions that went wrong.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from benchmarks.common import DATA, OWN_DATA, enter, show


def main() -> None:
    from chatbot.incidents.library import add_reports, incident_graph
    from chatbot.incidents.models import Report
    from chatbot.incidents.reading import read_reports

    corpus = read_reports((DATA / "extraction" / "cec.jsonl").read_bytes(), "cec.jsonl")
    line_of = {report.fingerprint: str(line) for line, report in enumerate(corpus, 1)}
    traffic = [report for report in corpus if report.category == "交通事故"]
    if "--plain" in sys.argv:
        for report in traffic:
            report.events, report.events_are = [], Report.Events.WAITING
        add_reports(corpus)
        settings.INCIDENTS = True
        call_command("train", "incidents")
        Report.objects.exclude(category="交通事故").delete()
    else:
        add_reports(traffic)
    graph = incident_graph()
    show("graph", {label: graph.count(label) for label in graph.ontology.nodes})
    for name in ("incident_questions", "incident_questions_held_out"):
        print(name)
        score(graph, OWN_DATA / f"{name}.tsv", line_of)


def score(graph, questions: Path, line_of: dict[str, str]) -> None:
    """A list is right when its sure matches are all the right reports and no others."""
    from chatbot.incidents.asking import AskForm
    from chatbot.incidents.quoting import answers_for
    from kg.incidents.finding import find

    counts = defaultdict(Counter)
    for line in questions.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        group, question, lines, words = [*line.split("\t"), "", ""][:4]
        query = AskForm({"q": question}).query(graph)
        answers = answers_for(graph, query, find(graph, query)) if query else []
        given = {line_of[answer.report.fingerprint]: answer for answer in answers}
        sure = {number for number, answer in given.items() if not answer.unsure}
        allowed = set(lines.replace("?", "").split())
        needed = {number for number in lines.split() if "?" not in number}
        if group == "none":
            result = {"right": not sure}
        elif group == "fact":
            # Where the question names what it wants, only the sentences under that heading count.
            parts = (
                [part for part in given[lines].parts if part[0] or not query.asked] if lines in given else []
            )
            quoted = "".join(text for _, quotes, _ in parts for each in quotes for text, _ in each)
            result = {"right": words in quoted, "report found": lines in given, "no other": sure <= allowed}
        else:
            result = {
                "right": needed <= sure <= allowed,
                "given": len(sure),
                "given rightly": len(sure & allowed),
                "needed": len(needed),
                "found": len(sure & needed),
                "found or offered": len(given.keys() & needed),
            }
            counts["all lists"].update(result | {"questions": 1})
        counts[group].update({name: int(count) for name, count in result.items()} | {"questions": 1})
        if "--failures" in sys.argv and not result["right"]:
            print(question, "lacks", sorted(needed - sure), "adds", sorted(sure - allowed), query)
    for group, figures in counts.items():
        show(group, figures)
    lists = counts["all lists"]
    shares = {
        "precision": lists["given rightly"] / lists["given"],
        "recall": lists["found"] / lists["needed"],
        "recall with offers": lists["found or offered"] / lists["needed"],
    }
    show("all lists, %", {name: round(100 * share) for name, share in shares.items()})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        enter(Path(home))
        main()
