"""A guide's life: import, preview, publish, one changed cell, rollback and export."""

import time
from typing import Any

from benchmarks.common import HOMES, is_trained
from benchmarks.flows.inputs import guide_rows, json_lines, records, with_changed_cell
from benchmarks.flows.starting import QUESTION, first_answer
from benchmarks.flows.timing import run, timed
from benchmarks.flows.trial import Trial
from benchmarks.served import Served
from kg.export import to_csv
from kg.guide import Row

API = "/api/v1/admin"
FILE = "guide.csv"
ASKED = 1000
POLL_SECONDS = 0.1


def guides(trial: Trial) -> None:
    flows = {"page": _through_pages, "api": _through_api, "command": _through_commands}
    for count in trial.amounts(48, 2262, 22620):
        for interface in trial.interfaces:
            with trial.office(trial.sample_home) as office:
                flows[interface](trial, office, guide_rows(count), f"{count:,} rows")


def with_trained_model(trial: Trial) -> None:
    """2,262 new rows beside Linyi's, with a trained model and 1,000 labels."""
    if not is_trained("labelled"):
        print("There is no trained home. Run `make bench-train_labelled` first.")
        return
    with trial.office(HOMES / "labelled") as office:
        # Builds again whatever an upgrade has outdated.
        office.command("ask", QUESTION)
        first_answer("restart, trained", office)
        run("ask, trained", office, "ask", QUESTION)
        _import(trial, office, guide_rows(2262), "2,262 rows, trained")


def _csv(rows: list[Row]) -> bytes:
    return to_csv(rows).encode()


def _expect_release(office: Served, release: int) -> None:
    if office.ask(QUESTION)["release"] != release:
        raise RuntimeError(f"The chat does not answer from release {release}")


def _through_pages(_: Trial, office: Served, rows: list[Row], size: str) -> None:
    first, changed = _csv(rows), _csv(with_changed_cell(rows, "fee"))
    with office:
        with timed(f"page: upload to finished preview, {size}", office):
            preview = office.upload(FILE, first)
        with timed(f"page: publish, {size}", office):
            office.publish(preview)
            _expect_release(office, 2)
        with timed(f"page: one changed cell, upload to live, {size}", office):
            office.publish(office.upload(FILE, changed, replacing="guide"))
            _expect_release(office, 3)
        with timed(f"page: roll back, {size}", office):
            office.roll_back()
            _expect_release(office, 2)
        for link in office.open("/admin/").xpath("//a[@data-download]/@href"):
            with timed(f"page: export {link.rpartition('.')[2]}, {size}", office):
                office.download(link)


def _through_api(_: Trial, office: Served, rows: list[Row], size: str) -> None:
    first, changed = _csv(rows), _csv(with_changed_cell(rows, "fee"))
    with office:
        office.use_admin_api()
        with timed(f"api: upload to preview, {size}", office):
            draft = read_draft(office, FILE, first)
        with timed(f"api: publish, {size}", office):
            _publish(office, draft)
            _expect_release(office, 2)
        with timed(f"api: one changed cell, upload to live, {size}", office):
            _publish(office, read_draft(office, FILE, changed))
            _expect_release(office, 3)
        with timed(f"api: roll back, {size}", office):
            _finish(office, office.post(f"{API}/releases/2/restore", seen=3))
            _expect_release(office, 2)
        with timed(f"api: export csv, {size}", office):
            office.download(f"{API}/guides/export")


def read_draft(office: Served, filename: str, data: bytes) -> Any:
    draft = office.post_file(f"{API}/drafts", filename, data)
    while draft["state"] == "reading":
        time.sleep(POLL_SECONDS)
        draft = office.get(f"{API}/drafts/{draft['id']}")
    if draft["fault"]:
        raise RuntimeError(draft["fault"])
    return draft


def _publish(office: Served, draft: Any) -> None:
    address = f"{API}/drafts/{draft['id']}/publish"
    _finish(office, office.post(address, revision=draft["revision"], seen=draft["seen"]))


def _finish(office: Served, work: Any) -> None:
    while work["state"] not in ("done", "failed"):
        time.sleep(POLL_SECONDS)
        work = office.get(f"{API}/operations/{work['id']}")


def _through_commands(trial: Trial, office: Served, rows: list[Row], size: str) -> None:
    _import(trial, office, rows, size)
    run(f"export_guide, {size}", office, "export_guide")
    run(f"ask, {size}", office, "ask", QUESTION)
    questions = trial.file("questions.jsonl", json_lines(records("questions", ASKED)))
    run(f"ask --jsonl, {ASKED:,} questions, {size}", office, "ask", "--jsonl", feed=questions)
    first_answer(f"restart, {size}", office)


def _import(trial: Trial, office: Served, rows: list[Row], size: str) -> None:
    """Links rest on the lists of materials, so a change to one is the slowest."""
    changed = with_changed_cell(rows, "fee")
    for name, version in {
        "import_guide --publish": rows,
        "one changed cell": changed,
        "one changed list of materials": with_changed_cell(changed, "materials"),
    }.items():
        run(f"{name}, {size}", office, "import_guide", trial.file(FILE, _csv(version)), "--publish")
