"""Questions through RBMA, LTP, CoSENT, Neo4j and the comment retriever together, with tiny models."""

from collections import defaultdict

import pytest

from chatbot import graphs
from chatbot.answering.reply import NONE_OF_THESE
from chatbot.chat.service import take_turn
from chatbot.desk.letters.importing import import_letters
from chatbot.desk.letters.models import Letter
from chatbot.desk.letters.publishing import publish_letters
from chatbot.desk.replies import published
from chatbot.guides import live, publishing
from chatbot.guides.snapshot import live_snapshot
from kg.stores import failover
from kg.stores.neo4j import Neo4jStore
from nlp.catalogue.services import INTENTS
from nlp.matching import matcher
from nlp.neural.encoder import Encoder
from nlp.phrasing import choice
from nlp.phrasing.ltp_process import LtpProcess
from tests.made_up_letters import made_up_letters
from tests.servers.services import wait_until

VAGUE_LETTER = (
    "我2015年毕业，在外地工厂上班，去年结婚买了房子，孩子也要上学了，想把一家人的户口都迁过来，请问该怎么办？"
)


@pytest.fixture
def office(trained_model, trained_retriever, ltp_model, neo4j_server, settings, monkeypatch):
    settings.NEO4J_URL, settings.LTP_MODEL = neo4j_server.url, ltp_model
    # This is not a test of speed.
    monkeypatch.setattr(failover, "PATIENCE_SECONDS", 30)
    monkeypatch.setattr(choice, "process_for", lambda model: ltp)
    ltp = LtpProcess(ltp_model, timeout=30)
    publishing.publish_rows("办事指南", live_snapshot().rows)
    import_letters(made_up_letters(), "来信.jsonl")
    publish_letters(list(Letter.objects.values_list("pk", flat=True)), None)
    graphs.mend_copies()
    wait_until(lambda: ltp.phrase("想办身份证"))
    yield
    ltp.close()


@pytest.fixture
def heard(office, monkeypatch):
    """By name, the arguments and the result of each call. The calls are the real ones."""
    calls = defaultdict(list)

    def listen(owner, name):
        real = getattr(owner, name)

        def noted(*arguments, **options):
            calls[name].append((arguments, result := real(*arguments, **options)))
            return result

        monkeypatch.setattr(owner, name, noted)

    for owner, name in [(Encoder, "run"), (matcher, "_fuse"), (LtpProcess, "phrase"), (Neo4jStore, "query")]:
        listen(owner, name)
    return calls


def test_a_conversation_passes_through_every_part(heard, trained_model):
    asked_back = take_turn(VAGUE_LETTER)
    assert (asked_back["status"], asked_back["model"]) == ("ask", str(trained_model))
    ((_, phrase),) = heard["phrase"]
    (_, (vector, _topics, rbma_intents)), ((_, second_view), _) = heard["run"]
    assert phrase and second_view == phrase
    assert rbma_intents.shape == (len(INTENTS),)
    (words, row_vectors, reading), fused = heard["_fuse"][0]
    assert reading.vector is vector and len(row_vectors) == len(words) and (fused != words).any()

    token, option = asked_back["conversation"], asked_back["options"][0]
    take_turn("", token, choice=option["row_id"])
    answer = take_turn("要带什么材料", token)
    assert (answer["row_id"], answer["intent"]) == (option["row_id"], "materials")
    assert answer["text"] in [record[-1] for _, records in heard["query"] for record in records]
    assert live.engine().knowledge.graph.uses_first

    # A model with so little training may ask back about anything.
    related = take_turn("请问锅炉年检怎么办", token)
    if related["status"] == "ask":
        related = take_turn("", token, choice=NONE_OF_THESE)
    assert published.ranking.current().index.retriever is not None
    assert (related["status"], related["text"]) == ("related", "")
    assert related["replies"][0]["text"] in {
        letter.reply for letter in made_up_letters() if "锅炉" in letter.title
    }
