"""Labels, letters and prose."""

from benchmarks.common import HOMES, is_trained, publish
from benchmarks.flows.guides import API, read_draft
from benchmarks.flows.inputs import json_lines, notice, records
from benchmarks.flows.timing import run, timed
from benchmarks.flows.trial import Trial
from benchmarks.served import Served

LABELS_A_REQUEST = 1000
# A file may have 20 MB.
LETTERS_A_FILE = 21_265
ROUTED = 300


def labels(trial: Trial) -> None:
    for count in trial.amounts(100, 1000, 10_000):
        lines, size = records("questions", count), f"{count:,} labels"
        if "command" in trial.interfaces:
            with trial.office(trial.sample_home) as office:
                publish(office.home, "linyi")
                file = trial.file("labels.jsonl", json_lines(lines))
                run(f"import_questions, {size}", office, "import_questions", file)
                run(f"ask, {size}", office, "ask", lines[0]["text"])
                run(f"evaluate, {size}", office, "evaluate", file, "--json")
        if "api" in trial.interfaces:
            with trial.office(trial.sample_home) as office:
                publish(office.home, "linyi")
                with office:
                    office.use_admin_api()
                    with timed(f"api: add and answer, {size}", office):
                        for start in range(0, count, LABELS_A_REQUEST):
                            office.post(f"{API}/labels", labels=lines[start : start + LABELS_A_REQUEST])
                        office.ask(lines[0]["text"])


def letters(trial: Trial) -> None:
    routed = trial.file("routed.jsonl", json_lines(records("letters", ROUTED)))
    for count in trial.amounts(850, 8506, 85_060):
        lines = records("letters", count)
        files = [lines[start : start + LETTERS_A_FILE] for start in range(0, count, LETTERS_A_FILE)]
        if "command" in trial.interfaces:
            with trial.office(trial.sample_home) as office:
                for number, part in enumerate(files):
                    name = f"import_letters --publish, {len(part):,} onto {number * LETTERS_A_FILE:,}"
                    file = trial.file("letters.jsonl", json_lines(part))
                    run(name, office, "import_letters", file, "--publish")
                run(f"route {ROUTED}, untrained, {count:,} letters", office, "route", "--jsonl", feed=routed)
        if "page" in trial.interfaces:
            with trial.office(trial.sample_home) as office, office:
                _letters_through_pages(office, json_lines(files[0]), f"{len(files[0]):,} letters")
    if "command" in trial.interfaces and is_trained("routing"):
        with trial.office(HOMES / "routing") as office:
            run(f"route {ROUTED}, trained", office, "route", "--jsonl", feed=routed)


def _letters_through_pages(office: Served, data: bytes, size: str) -> None:
    form = office.open("/admin/letters/batch/").xpath("//form[@enctype]")[0]
    with timed(f"page: import, {size}", office):
        page = office.submit_file(form, "letters.jsonl", data)
    with timed(f"page: publish, {size}", office):
        office.approve(page)


def prose(trial: Trial) -> None:
    with trial.office(trial.sample_home) as office, office:
        for pages in trial.amounts(3, 30, 300):
            file, size = trial.file("notice.docx", notice(pages)), f"{pages} pages"
            if "command" in trial.interfaces:
                run(f"extract, {size}", office, "extract", file)
            if "page" in trial.interfaces:
                with timed(f"page: upload to review, {size}", office):
                    office.upload(file.name, file.read_bytes())
            if "api" in trial.interfaces:
                office.use_admin_api()
                with timed(f"api: upload to preview, {size}", office):
                    read_draft(office, file.name, file.read_bytes())
        if "tenfold" in trial.sizes and "command" in trial.interfaces:
            file = trial.file("notice.docx", notice(500))
            run("extract refuses 500 pages", office, "extract", file, status=1)
