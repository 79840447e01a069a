"""The production stack on one machine, and a guide whose every cell says where it is from."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kg.export import to_csv
from kg.guide import Row
from kg.stores.neo4j import Neo4j as Client
from tests.servers.services import Neo4j, Postgres, Redis

GUIDE = "户籍指南"
ITEMS = {"夫妻投靠": "户口迁入", "死亡注销户口": "户口注销", "居民身份证丢失补领": "居民身份证"}
# A job that needs no model.
QUEUE_JOB = """
from chatbot.training.augmentation.models import Step
from chatbot.training.augmentation.runs import start_run
start_run([Step(method="synonyms", source="船证丢了怎么办", intents=["unclear"])], author=None, per_step=2)
"""
AWAIT_JOBS = """
import time
from chatbot.training.augmentation.models import Run
deadline = time.monotonic() + 120
while Run.objects.exclude(state="done").exists():
    assert time.monotonic() < deadline, list(Run.objects.values_list("state"))
    time.sleep(0.2)
print(Run.objects.count())
"""


@dataclass(frozen=True)
class Stack:
    postgres: Postgres
    redis: Redis
    neo4j: Neo4j

    def new_office(self) -> dict[str, str]:
        """Its settings."""
        database = self.postgres.new_database()
        return {"DATABASE_URL": database, "REDIS_URL": self.redis.url, "NEO4J_URL": self.neo4j.url}

    def neo4j_holds(self, text: str) -> bool:
        with closing(Client(self.neo4j.url)) as client:
            return bool(client.read("MATCH (a:Answer {text: $text}) RETURN a.key", text=text))


@contextmanager
def production_stack(database_under: Path | None = None) -> Iterator[Stack]:
    with Postgres(database_under) as postgres, Redis() as redis, Neo4j() as neo4j:
        yield Stack(postgres, redis, neo4j)


def cell(item: str, section: str, number: int) -> str:
    return f"{item}的{section}（第{number}版）"


def edition(number: int) -> bytes:
    return to_csv(
        Row(category, item, "", {section: cell(item, section, number) for section in ("materials", "fee")})
        for item, category in ITEMS.items()
    ).encode()
