import datetime

import networkx
import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.letters import Letter
from nlp.neural.export import export_network
from nlp.neural.runtime import Runtime
from nlp.routing import subgraphs
from nlp.routing.duties import LONGEST, duty_sentences
from nlp.routing.entities import Entities
from nlp.routing.evidence import DUTY_CLUES
from nlp.routing.fitting import logits_of
from nlp.routing.history import LATEST, History
from nlp.routing.making import VARIANTS
from nlp.routing.network import Network
from nlp.routing.reading import TRIGGER, TYPE, Read
from nlp.routing.requests import Example, Request
from nlp.routing.scoring import threshold_at
from nlp.routing.words import count_grams, frequencies, telling_weights


def history_of(departments, unassigned=()):
    chance, examples, letters = np.random.default_rng(0), [], []
    for number, department in enumerate(departments):
        words = chance.choice(["路灯", "公交", "户口", "学校"], 2).tolist()
        entities = [(TRIGGER, words[0]), (TYPE, "市政"), ("Object", words[1])]
        letters.append(Read("信箱", "", "".join(words), chance.random(8, np.float32), entities))
        date = datetime.date(2024, 1, 1) + datetime.timedelta(number)
        examples.append(Example(str(number), Request("", "", ""), date, "", department))
    return History(examples, letters, unassigned, {1: "甲局", 2: "乙局", 3: "丙局"}, {2: "负责公交线路。"})


@pytest.fixture(scope="module")
def history():
    return history_of([1, 2, 3] * 20)


def test_no_letter_sees_its_own_department_or_a_later_one(history):
    relabelled = history_of([1, 2, 3] * 17 + [3] * 9)
    one, other = (each.lesson(each.sources(LATEST), LATEST).evidence for each in (history, relabelled))
    assert len(one["clues"]) == 9 and all(np.array_equal(one[name], other[name]) for name in one)


def test_a_reply_that_only_redirects_teaches_too():
    asked = [("柳溪村", "请咨询丙局"), ("石桥村", "请咨询甲局")] * 3
    redirected = [Letter("", datetime.date(2024, 1, 1), "", *each, None) for each in asked]
    mentions = history_of([1, 2, 3] * 20, redirected).sources().mentions
    assert mentions.expect(count_grams(["柳溪村修路", "石桥村修路"])).argmax(1).tolist() == [2, 0]


def test_pagerank_agrees_with_networkx(history, monkeypatch):
    monkeypatch.setattr(subgraphs, "ROUND_TRIPS", 30)
    holds = history.past.entities.toarray()
    steps = (holds / holds.sum(0)).T @ (holds / holds.sum(1, keepdims=True))
    walk = networkx.from_numpy_array(steps, create_using=networkx.DiGraph)
    ranks = networkx.pagerank(walk, 1 - subgraphs.RESTART, {2: 1}, tol=1e-10)
    graph = subgraphs.EventGraph(history.past, 3, history.space.entities.kinds)
    found = graph.pagerank([np.array([2]), np.array([], int), np.array([], int)], np.ones(60))
    assert found[:, 0] == pytest.approx(holds / holds.sum(0) @ list(ranks.values()), abs=1e-5)
    assert not found[:, 1:].any()


@pytest.mark.parametrize("name", ["full", "without_graph", "without_duties"])
def test_a_variant_reads_only_its_own_sources_and_exports_exactly(history, name, tmp_path):
    torch.manual_seed(0)
    network = Network(VARIANTS[name], torch.randn(3, 8)).eval()
    for weight in (network.weights, network.match.weight):
        torch.nn.init.normal_(weight)
    sources, letters = (
        history.sources(LATEST),
        [*history.letters[-4:], history.letters[0]._replace(entities=[])],
    )
    evidence = history.evidence(sources, letters)
    logits = logits_of(network, evidence)
    thin = sources._replace(graph=history.graph(sources.memory.past, 0.3))
    thinned = logits_of(network, history.evidence(thin, letters))
    assert np.allclose(logits, thinned) != VARIANTS[name].graph
    no_duties = evidence | {"clues": evidence["clues"] * np.float32([1] * DUTY_CLUES.start + [0, 0])}
    assert np.allclose(logits, logits_of(network, no_duties)) != VARIANTS[name].duties
    samples = [{key: array[at : at + 1] for key, array in evidence.items()} for at in range(5)]
    export_network(network, samples[:1], tmp_path / "network.onnx", int8=False)
    runtime = Runtime(tmp_path / "network.onnx")
    assert np.concatenate([runtime.run(**each)[0] for each in samples]) == pytest.approx(logits, abs=1e-3)


def test_names_are_fused_by_role_and_a_name_seen_once_is_not_kept():
    entities = Entities.fuse([[("Object", "商品房"), ("Participant", "张三")], [("Object", "商品房")]])
    assert entities.known == [("Object", "商品房")]
    assert entities.link([("Object", "一套商品房")]) == [0]
    assert entities.link([("Location", "商品房"), ("Participant", "张三")]) == []


def test_a_gram_of_one_department_outweighs_one_that_is_as_rare_in_both():
    counts = count_grams(["灯请", "灯", "车请", "车"] * 5)
    weights = telling_weights(counts, np.array([0, 0, 1, 1] * 5), frequencies(counts))
    lamp, please, unseen = (weights[count_grams([each]).indices[0]] for each in "灯请雨")
    assert lamp > 2 * please > unseen == 0


def test_a_threshold_keeps_its_precision_and_wants_enough_letters():
    confidences, right = np.linspace(1, 0, 200), np.arange(200) < 90
    assert threshold_at(90, confidences, right, safe=False).share == 50
    assert 45 <= threshold_at(90, confidences, right, safe=True).share < 50
    assert threshold_at(90, confidences[:20], right[:20], safe=True) is None
    assert threshold_at(90, np.ones(200), right, safe=False) is None


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text("负责路灯（一）1.、；。\n 第条", max_size=40), st.sampled_from([1, 30]))
def test_a_duty_sentence_is_the_texts_own_words(text, times):
    assert all(each in text * times and len(each) <= LONGEST for each in duty_sentences(text * times))
