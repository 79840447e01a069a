"""The real `ltp` library, on a tiny model saved in its format."""

import time

from nlp.catalogue.entries import Entry
from nlp.extraction.parsing import ROOT, parse_all, parser_name
from nlp.phrasing import choice, roles
from nlp.phrasing.ltp_process import LtpProcess

STORY = "我2015年毕业,在工厂上班,去年买了房子,想办夫妻投靠落户,需要什么材料?"


def test_roles_are_joined_in_order_without_the_asides():
    words = ["去年", "我", "想", "办", "身份证", "谢谢"]
    frames = [
        {"index": 3, "arguments": [("ARGM-TMP", "去年", 0, 0), ("A0", "我", 1, 1), ("A1", "身份证", 4, 4)]}
    ]
    assert roles.join_roles(words, frames) == "我,办身份证"


def test_the_guides_terms_are_ltps_dictionary(ltp_model):
    roles.learn_words(ltp_model, choice.guide_terms([Entry("迁入", "夫妻投靠")]))
    assert "夫妻投靠" in roles.load_ltp(ltp_model).pipeline([STORY], tasks=["cws"]).cws[0]


def test_ltp_phrases_in_its_own_process_and_a_turn_never_waits_for_it(ltp_model):
    process = LtpProcess(ltp_model, timeout=30)
    loading = process.learn(["夫妻投靠"])
    assert process.phrase(STORY) is None
    loading.result(120)
    assert "夫妻投靠" in process.phrase(STORY)
    process._timeout = 0
    assert process.phrase(STORY) is None
    process.close()


def test_clauses_stand_in_when_ltp_cannot_load(tmp_path, caplog):
    phrase = choice.phraser(str(tmp_path), [])
    deadline = time.monotonic() + 120
    while "LTP" not in caplog.text and time.monotonic() < deadline:
        assert phrase(STORY) == "想办夫妻投靠落户,需要什么材料?"
        time.sleep(0.1)
    assert f"LTP ({tmp_path}) failed" in caplog.text


def test_ltp_gives_both_dependency_graphs_by_place(ltp_model):
    text = " 带 好表"
    [parse] = parse_all(parser_name(ltp_model, "zh_core_web_sm"), [text])
    for arcs, label in zip(parse, ("VOB", "PAT"), strict=True):
        assert [(text[arc.word], arc.label) for arc in arcs] == [(word, label) for word in text]
        assert ROOT in {arc.head for arc in arcs} <= {ROOT, *(arc.word for arc in arcs)}
