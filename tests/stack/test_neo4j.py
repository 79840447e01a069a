"""The embedded graph stands in for Neo4j, and Neo4j is filled again."""

import gc
import secrets
from time import monotonic

import pytest
from neo4j.exceptions import Neo4jError

from chatbot import graphs
from kg.guide import Row
from kg.schema import GRAPH, build_graph
from kg.stores import failover
from kg.templates import read_sections

ITEM = Row("户口", "出生登记", "", {"fee": "免费", "materials": "户口簿"}, row_id="a")
CASE = Row("户口", "出生登记", "婚生", {"materials": "结婚证"}, row_id="b")
RIGHT = {"fee": "免费", "materials": "结婚证"}


def opened():
    return graphs.open_graph(GRAPH, [secrets.token_hex()], lambda version: build_graph(version, [ITEM, CASE]))


def read(store):
    return read_sections(store, CASE, lambda row_id: True)


@pytest.fixture
def store(neo4j_server, settings, db, monkeypatch):
    settings.NEO4J_URL = neo4j_server.url
    # A cold server is slow to plan its first queries.
    monkeypatch.setattr(failover, "PATIENCE_SECONDS", 30)
    store = opened()
    graphs.mend_copies()
    assert (read(store), store.uses_first) == (RIGHT, True)
    return store


def test_a_version_answers_before_neo4j_has_it(store):
    new = opened()
    assert (read(new), new.uses_first) == (RIGHT, False)


@pytest.mark.parametrize(
    "damage",
    [
        "MATCH (n) DETACH DELETE n",
        # Read as it stands, the case would take its item's materials.
        "MATCH (n:Answer {text: '结婚证'}) DETACH DELETE n",
        "MATCH (:Cvt)-[r:MATERIALS]->() DELETE r",
    ],
)
def test_a_lost_or_half_held_version_is_never_read_and_is_filled_again(store, neo4j_client, damage):
    neo4j_client.write(damage)
    with pytest.raises(Neo4jError):
        store.first.query("MATCH (n:Answer) RETURN count(n)")
    assert (read(store), store.uses_first) == (RIGHT, False)
    graphs.mend_copies()
    assert (read(store.first), store.uses_first) == (RIGHT, True)


def test_a_hung_server_costs_one_short_wait(store, neo4j_server, monkeypatch):
    monkeypatch.setattr(failover, "PATIENCE_SECONDS", 0.15)
    neo4j_server.freeze()
    try:
        started = monotonic()
        assert [read(store) for _ in range(30)] == [RIGHT] * 30
        assert monotonic() - started < 3
    finally:
        neo4j_server.thaw()
    graphs.mend_copies()
    assert store.uses_first


def test_only_versions_that_nobody_has_open_are_pruned(store, neo4j_client):
    old = opened().first
    old.fill()
    gc.collect()
    neo4j_client.write("CREATE (:Item {key: 'not ours'})")
    graphs.prune_copies()
    assert old.is_whole()
    neo4j_client.write("MATCH (v:WenbanVersion) SET v.used = v.used - 2 * 3600 * 1000")
    graphs.prune_copies()
    assert neo4j_client.read("MATCH (n {version: $version}) RETURN count(n)", version=old.version) == [[0]]
    assert read(store.first) == RIGHT
    assert neo4j_client.write("MATCH (n:Item {key: 'not ours'}) DELETE n RETURN count(*)") == [[1]]


def test_a_query_cannot_write(store):
    with pytest.raises(Neo4jError):
        store.first.query("MATCH (n:Answer) DETACH DELETE n")
    assert read(store.first) == RIGHT
