import io
import random
from datetime import date

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chatbot.guides import roles
from chatbot.incidents import extracting, library, training
from chatbot.incidents.models import Report
from chatbot.incidents.reading import LONGEST_TEXT, ReportFileError, read_reports
from tests.chatbot.guides.office import Admin, text_of
from tests.incident_reports import BRIDGE, CAMPUS, REPORTS, as_file

PAGES = "/admin/incidents/"
LINES = ["大桥客车侧翻", "2025年3月2日 来源：市交警支队", "".join(BRIDGE["sentences"])]


@pytest.fixture
def staff(transactional_db, settings):
    settings.INCIDENTS = True
    yield Admin("赵窗口", roles.STAFF).client
    extracting.EXTRACTOR.forget()


def upload(client, text="", **files):
    sent = [SimpleUploadedFile(name.replace("_", "."), data) for name, data in files.items()]
    return text_of(client.post(f"{PAGES}upload/", {"files": sent, "text": text}, follow=True))


def ask(client, question):
    return client.get(f"{PAGES}ask/", {"q": question})


def word_file(lines):
    document, file = docx.Document(), io.BytesIO()
    for line in lines:
        document.add_paragraph(line)
    document.save(file)
    return file.getvalue()


def test_it_is_off_by_default(admin_client, tmp_path):
    for page in ("ask/", "graph/", "graph/search/", "upload/"):
        assert admin_client.get(PAGES + page).status_code == 404
    assert PAGES not in admin_client.get("/admin/").content.decode()
    with pytest.raises(CommandError, match="WENBAN_INCIDENTS=on"):
        call_command("import_incidents", tmp_path / "a.jsonl")
    assert not training.has_data()


def test_an_answer_quotes_the_report_with_its_source_and_without_phone_numbers(staff):
    assert "已添加 3 篇" in upload(staff, a_jsonl=as_file(*REPORTS))
    again = upload(staff, b_jsonl=as_file(CAMPUS | {"report_time": "02/01/2025"}))
    assert "另有 1 篇原已存在" in again and "1 篇报告（如“校门口两车相撞”）没有" in again
    shown = text_of(ask(staff, "云栖大学的事故是怎么处理的"))
    assert "交警已控制货车司机，司机未饮酒，家属电话***********。" in shown
    assert "云栖日报 · a.jsonl" in shown and "相撞，2名学生" not in shown
    assert "没有找到相关的句子" in text_of(ask(staff, "长桥隧道的事故死了几个人"))
    assert "&lt;b&gt;无人受伤" in ask(staff, "成都").content.decode()

    with CaptureQueriesContext(connection) as one:
        ask(staff, "成都")
    with CaptureQueriesContext(connection) as all_three:
        ask(staff, "")
    assert len(one) == len(all_three)


def test_only_an_editor_deletes_and_the_graph_follows(staff):
    upload(staff, a_jsonl=as_file(*REPORTS))
    address = f"{PAGES}reports/{Report.objects.get(title=CAMPUS['title']).pk}/delete/"
    editor = Admin("张编辑", roles.EDITOR).client
    assert (staff.post(address).status_code, editor.get(address).status_code) == (403, 405)
    assert staff.get(f"{PAGES}graph/search/", {"text": "学生"}).json()["total"] == 3
    editor.post(address)
    assert staff.get(f"{PAGES}graph/search/", {"text": "学生"}).json()["total"] == 0


def test_only_the_latest_graph_is_stored_and_a_deleted_report_is_in_no_file(staff, settings):
    def graph_files():
        return list(settings.HOME.glob("*/derived/incident_graph-*"))

    upload(staff, a_jsonl=as_file(BRIDGE))
    first, opened = graph_files(), library.incident_graph()
    upload(staff, a_jsonl=as_file(CAMPUS))
    assert len(graph_files()) == len(first) > 0 and not set(first) & set(graph_files())
    assert opened.count("Place")

    library.delete_report(Report.objects.get(title=CAMPUS["title"]))
    assert not graph_files()
    assert library.incident_graph().count("Place") == opened.count("Place")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"b_jsonl": as_file(BRIDGE) + b"\n{"}, "b.jsonl: line 2"),
        ({"b_jsonl": as_file(BRIDGE | {"sentences": ["短"] * 3})}, "not within its sentence"),
        ({"b_jsonl": as_file({"title": "只有标题"})}, '"text"'),
        ({"b_png": b"\x89PNG"}, ".docx"),
        ({"b_txt": "长".encode() * (LONGEST_TEXT + 1)}, "最多 20000 字"),
        ({"b_jsonl": as_file(*REPORTS)}, "最多容纳 2 篇"),
    ],
)
def test_one_bad_file_adds_nothing_and_keeps_what_was_typed(staff, monkeypatch, files, complaint):
    monkeypatch.setattr(library, "MAX_REPORTS", 2)
    shown = upload(staff, "刚写的报告。", a_jsonl=as_file(CAMPUS), **files)
    assert complaint in shown and "刚写的报告。" in shown
    assert not Report.objects.exists()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "\r\n\r\n".join(LINES).encode("gb18030")),
        ("a.txt", "\n".join([LINES[0], "来源：市交警支队", LINES[2], "二〇二五年三月二日"]).encode("utf-16")),
        ("a.docx", word_file(LINES)),
        ("a.jsonl", as_file({"title": LINES[0], "report_time": LINES[1], "text": LINES[2]})),
    ],
    ids=["gbk", "dated at the end", "word", "line"],
)
def test_a_plain_report_gives_its_title_date_and_source(name, data):
    [report] = read_reports(data, name)
    assert (report.title, report.published, report.source) == (LINES[0], date(2025, 3, 2), "市交警支队")
    assert (report.sentences, report.events_are) == (BRIDGE["sentences"], Report.Events.WAITING)


def test_a_number_is_masked_even_where_a_long_sentence_is_cut():
    [report] = read_reports(f"{'路' * 195}13812345678。".encode(), "a.txt")
    assert report.sentences == ["路" * 195 + "*****", "******。"]


def test_a_damaged_file_is_refused_or_gives_a_graph():
    data, chance = as_file(*REPORTS).decode(), random.Random(0)
    for _ in range(200):
        at = chance.randrange(len(data))
        damaged = data[:at] + chance.choice(["", "9", "null", '"', "-"]) + data[at + chance.randint(1, 3) :]
        try:
            reports = read_reports(damaged.encode(), "a.jsonl")
        except ReportFileError:
            continue
        graph = library.build_graph("v", [report.for_graph() for report in reports[:1]])
        assert all(name in damaged for name, _ in graph.nodes["Place"].values())


def test_plain_reports_are_found_by_words_until_a_model_learns_from_the_labelled_ones(
    staff, settings, tmp_path, monkeypatch
):
    assert "wenban train incidents" in upload(staff, "\n".join(LINES))
    assert "另有 1 篇可能相关" in text_of(ask(staff, "成都的事故"))

    (tmp_path / "a.jsonl").write_bytes(as_file(*REPORTS))
    call_command("import_incidents", tmp_path / "a.jsonl")
    settings.ENCODER = ""
    monkeypatch.setattr(training, "FEWEST_SENTENCES", 7)
    monkeypatch.setattr("nlp.events.making.FEWEST_STEPS", 400)
    call_command("train", "incidents")
    assert "2 篇报告符合" in text_of(ask(staff, "2025年3月1日成都的事故"))

    assert 'id="extracting"' not in ask(staff, "").content.decode()
    upload(staff, "".join(CAMPUS["sentences"]))
    assert 'id="extracting"' in ask(staff, "").content.decode()
    assert staff.post(f"{PAGES}extract/").json() == {"waiting": 0}
    assert "2 篇报告符合" in text_of(ask(staff, "云栖大学的事故"))
    assert training.evaluate(as_file(*REPORTS))["trigger"]["f1"] > 50
