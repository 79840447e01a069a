"""From labelled reports to answers, on each kind of store."""

import pytest

from chatbot.incidents.asking import AskForm
from chatbot.incidents.reading import read_reports
from kg.exploring.explorer import Explorer
from kg.incidents.finding import facts_in, find, report_behind
from kg.incidents.schema import build_graph, incident_of
from kg.ontology import load_ontology
from tests.incident_reports import REPORTS, as_file

CAMPUS, BRIDGE, UNDATED = "123"


@pytest.fixture(scope="module")
def graph(any_store):
    reports = read_reports(as_file(*REPORTS), "a.jsonl")
    for number, report in enumerate(reports, 1):
        report.pk = number
    store = any_store(lambda version: build_graph(version, [report.for_graph() for report in reports]))
    return Explorer(load_ontology("incident"), store)


def test_a_report_gives_its_own_facts_and_none_that_it_denies_or_looks_back_on(graph):
    incident = incident_of(graph.store.version, CAMPUS)
    facts = {each.label: {node.caption for node in each.nodes} for each in graph.expand(incident)}
    assert len(facts.pop("Sentence")) == 3
    assert facts == {
        "Source": {"云栖日报"},
        "Kind": {"交通事故"},
        "Time": {"昨天晚上8点"},
        "Place": {"杭州市云栖大学东门"},
        "Subject": {"货车", "电动车", "2名学生", "货车司机"},
        "Outcome": {"2名学生受伤"},
        "Department": {"交警"},
        "Measure": {"控制"},
    }
    assert graph.show(incident).note == "2024-12-31"
    assert report_behind(graph, incident) == CAMPUS
    assert facts_in(graph, [CAMPUS, BRIDGE], "Measure") == {CAMPUS: {1: {"控制"}}, BRIDGE: {1: {"救出"}}}
    assert graph.count("Method") == 1


@pytest.mark.parametrize(
    ("asked", "sure", "unsure"),
    [
        ({}, UNDATED + BRIDGE + CAMPUS, ""),
        ({"q": "2024年发生了哪些事故？"}, CAMPUS, ""),
        ({"q": "2025年3月的车祸"}, BRIDGE, UNDATED),
        ({"q": "凌晨出的事故"}, BRIDGE, ""),
        ({"q": "浙江省有哪些事故"}, CAMPUS, BRIDGE),
        ({"q": "南京的事故"}, "", BRIDGE),
        ({"q": "杭州和成都的事故"}, BRIDGE + CAMPUS, ""),
        ({"q": "涉及學生的事故"}, CAMPUS, ""),
        ({"q": "卡车的事故"}, UNDATED + CAMPUS, ""),
        ({"q": "搅拌车的事故"}, UNDATED, ""),
        ({"q": "大巴或电瓶车"}, CAMPUS, ""),
        ({"q": "酒驾的事故"}, BRIDGE, CAMPUS),
        ({"q": "消防参与救援的事故"}, BRIDGE, ""),
        ({"q": "成都的翻车事故"}, "", BRIDGE),
        ({"q": "拉萨的事故是怎么处理的"}, "", ""),
        ({"q": "火灾"}, "", ""),
        ({"first": "2025-01-01", "last": "2025-03-01"}, BRIDGE, ""),
        ({"place": "云栖大学", "people": "司机", "handling": "警方"}, CAMPUS, ""),
        ({"handling": "营救"}, BRIDGE, ""),
        ({"place": "'}) RETURN 1 // [1]"}, "", ""),
    ],
)
def test_questions_and_filters_find_reports_and_say_which_only_may_match(graph, asked, sure, unsure):
    hits = find(graph, AskForm(asked).query(graph))
    assert [(hit.report, bool(hit.unsure)) for hit in hits] == [
        *((report, False) for report in sure),
        *((report, True) for report in unsure),
    ]


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("云栖大学的事故是哪一天", "Time"),
        ("客车在哪里侧翻的", "Place"),
        ("长桥隧道的事故涉及哪些车", "Subject"),
        ("成都的事故死了几个人", "Outcome"),
        ("成都的事故是谁处理的", "Department"),
        ("成都的事故是怎么处理的", "Measure"),
        ("客车为什么侧翻", "Cause"),
    ],
)
def test_what_is_asked_for_is_no_condition(graph, question, wanted):
    query = AskForm({"q": question}).query(graph)
    assert (query.asked, [bool(hit.unsure) for hit in find(graph, query)]) == ([wanted], [False])


@pytest.mark.parametrize("question", ["没有人受伤的事故", "死亡最多的事故", "学生或者杭州", "2024年13月"])
def test_a_question_that_would_be_misread_is_refused(graph, question):
    form = AskForm({"q": question})
    assert form.query(graph) is None and list(form.errors) == ["q"]
