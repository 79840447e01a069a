import re
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.comments.auc import auc_of, retriever_auc
from nlp.comments.differences import lacks_action
from nlp.comments.index import CommentIndex, Entry
from nlp.comments.lessons import entries_of, make_lessons
from nlp.comments.making import make_retriever
from nlp.comments.network import MARGIN, Formula, Reader, margin_loss
from nlp.comments.retriever import Retriever
from nlp.comments.support import FEATURES
from nlp.neural.export import export_network
from nlp.neural.pretrained import load_pretrained
from tests.made_up_letters import made_up_letters, rule

LETTERS = made_up_letters()


@pytest.fixture(scope="module")
def retriever(retriever_files):
    return Retriever(retriever_files)


@pytest.fixture(scope="module")
def index(retriever):
    return CommentIndex.build(entries_of(LETTERS), retriever)


def test_the_score_is_the_papers_sum():
    formula, support = Formula(), torch.randn(1, 3, 2, FEATURES)
    scores = formula(torch.tensor([[1.0, 1.0]]), torch.tensor([[np.log(3), 0.0]]), support)
    supported = (support[0] @ formula.support).sigmoid()
    assert torch.allclose(scores[0].float(), 0.75 * supported[:, 0] + 0.25 * supported[:, 1])


def test_the_loss_is_zero_only_once_the_true_reply_leads_by_the_margin():
    assert margin_loss(torch.tensor([[0.9, 0.2]])) == 0
    assert margin_loss(torch.tensor([[0.2, 0.9]])).item() == pytest.approx(0.7 + MARGIN)


def test_a_letters_own_reply_is_never_among_its_comments(retriever):
    masked = [replace(letter, text=re.sub(r"\d", "*", letter.text)) for letter in LETTERS]
    twice = CommentIndex.build(entries_of(LETTERS + masked), retriever)
    for letter, lesson in zip(LETTERS[:20], make_lessons(twice, LETTERS[:20]), strict=True):
        assert len(lesson.candidates.comments) == 10
        own = {letter.question, re.sub(r"\d", "*", letter.question)}
        assert own.isdisjoint(comment.entry.question for comment in lesson.candidates.comments)


def test_ties_count_half_and_only_colleagues_count_for_the_department(index):
    lessons = make_lessons(index, LETTERS[:40])
    assert auc_of(lessons, [np.ones(len(lesson.replies)) for lesson in lessons])["auc"] == 0.5
    for letter, lesson in zip(LETTERS, lessons, strict=False):
        colleagues = lesson.replies[1 + lesson.from_anywhere :]
        assert {LETTERS[number].department for number in colleagues} <= {letter.department}


def test_the_matching_sentence_of_the_right_reply_is_found(index, lenient_rejection):
    best = index.search("电梯年检要带什么", 3)[0]
    reply = LETTERS[best.key].reply
    assert rule("电梯", "年检") in reply
    assert "电梯" in reply[best.start : best.end] and "感谢" not in reply[best.start : best.end]


@pytest.mark.parametrize("question", ["今天天气怎么样", "给我讲个笑话", "？？？"])
def test_a_question_on_another_subject_gets_nothing(index, lenient_rejection, question):
    assert index.search(question, 3) == []


@pytest.mark.parametrize("trained", [False, True])
def test_a_reply_comes_and_goes_without_training(retriever, trained):
    before = CommentIndex.build(entries_of(LETTERS), retriever if trained else None)
    question = "热气球飞行许可在哪申请"
    added = before.changed(add=[Entry(999, question, "热气球飞行许可由航空运动协会受理。")])
    assert added.search(question, 3)[0].key == added.suggest(question, 3)[0].key == 999
    for without in (before, added.changed(remove=[999])):
        assert 999 not in [found.key for found in without.search(question, 3) + without.suggest(question, 3)]


def test_copies_of_one_reply_do_not_fill_the_top_ten():
    copies = [Entry(key, "犬只登记和渔船年检", rule("犬只", "登记")) for key in range(30)]
    index = CommentIndex.build([Entry(30, "渔船年检", rule("渔船", "年检")), *copies])
    assert 30 in [comment.entry.key for comment in index.candidates("犬只登记和渔船年检").comments]


@pytest.mark.parametrize(
    ("asked", "earlier", "lacks"),
    [
        ("许可证年检", "许可证怎么办", True),
        ("成年子女投靠", "未成年子女投靠", True),
        ("许可证年审", "许可证年检", False),
    ],
)
def test_another_action_or_applicant_counts_against_a_reply(asked, earlier, lacks):
    assert lacks_action(asked, earlier) == lacks


def test_the_encoder_is_spared_a_question_that_nothing_could_answer(index, monkeypatch):
    monkeypatch.setattr(Retriever, "read", lambda *given: pytest.fail("the encoder ran"))
    assert index.search("今天天气怎么样", 3) == []


def test_an_empty_index_finds_nothing(retriever):
    for index in (CommentIndex.build(), CommentIndex.build([], retriever)):
        assert index.search("犬只登记", 3) == index.suggest("犬只登记", 3) == []


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(max_size=60), st.text(min_size=1, max_size=200))
def test_any_text_can_be_indexed_and_asked(retriever, question, reply):
    for found in CommentIndex.build([Entry(1, question, reply)], retriever).search(question, 3):
        assert 0 <= found.start < found.end <= len(reply) and 0 < found.confidence <= 1.001


@pytest.fixture(scope="module")
def tiny_deberta(tiny_encoder, tmp_path_factory):
    """Random weights, with disentangled attention and no absolute positions."""
    from transformers import AutoTokenizer, DebertaV2Config, DebertaV2Model

    tokenizer, folder = AutoTokenizer.from_pretrained(tiny_encoder), tmp_path_factory.mktemp("deberta")
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    disentangled = {"relative_attention": True, "pos_att_type": ["p2c", "c2p"], "position_buckets": 16}
    config = DebertaV2Config(vocab_size=len(tokenizer), position_biased_input=False, **sizes, **disentangled)
    DebertaV2Model(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_exported_deberta_agrees_with_torch_at_every_length(tiny_deberta, tmp_path):
    torch.manual_seed(0)
    reader, random = Reader(load_pretrained(tiny_deberta)[0]), np.random.default_rng(0)
    torch.nn.init.normal_(reader.head.weight)
    torch.nn.init.zeros_(reader.head.bias)
    samples = [
        {"ids": random.integers(5, 500, (1, length)), "marks": np.arange(length)[None] * 4 // length}
        for length in (12, 5, 40, 104)
    ]
    assert export_network(reader, samples, tmp_path / "model.onnx", int8=False) > 0.9999


def test_deberta_trains_after_another_domain_and_is_served(tiny_deberta, retriever_recipe, tmp_path):
    shares = []
    make_retriever(tiny_deberta, LETTERS[:100], LETTERS[100:130], retriever_recipe, tmp_path, shares.append)

    assert shares == sorted(shares) and shares[-1] == pytest.approx(1)
    retriever = Retriever(tmp_path)
    lessons = make_lessons(CommentIndex.build(entries_of(LETTERS[:100]), retriever), LETTERS[130:])
    relevance, agreement = retriever.read(lessons[0].candidates)
    assert relevance.sum() == pytest.approx(1) and agreement.std() > 0
    assert retriever_auc(retriever, lessons)["auc"] > 0.85
