"""A test that uses one of these gets the `services` mark, which `make test` leaves out."""

import secrets
from contextlib import closing

import pytest

from kg.stores import neo4j
from kg.stores.embedded import EmbeddedStore, write_graph
from tests.servers.services import Neo4j, Postgres, Redis


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"postgres", "redis_server", "neo4j_server"} & set(item.fixturenames):
            item.add_marker("services")


@pytest.fixture(scope="session")
def postgres():
    """`postgres.new_database()` gives the address of an empty database."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def neo4j_server():
    with Neo4j() as server:
        yield server


@pytest.fixture(scope="session")
def neo4j_client(neo4j_server):
    with closing(neo4j.Neo4j(neo4j_server.url)) as client:
        yield client


@pytest.fixture(scope="session", params=["embedded", pytest.param("neo4j", marks=pytest.mark.services)])
def any_store(request, tmp_path_factory):
    """Runs a test on each kind of store. Give it a function from a version to a graph."""

    def store_of(build):
        graph = build(secrets.token_hex(6))
        write_graph(graph, path := tmp_path_factory.mktemp("graph") / "file")
        store = EmbeddedStore(path, graph.version)
        if request.param == "neo4j":
            store = neo4j.Neo4jStore(request.getfixturevalue("neo4j_client"), graph.ontology, store)
            store.fill()
        return store

    return store_of
