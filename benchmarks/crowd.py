"""Many citizens on open sockets. Questions leave on a schedule, however slowly the replies come."""

import asyncio
import json
import random
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from time import perf_counter
from urllib.parse import urljoin

import numpy as np
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from nlp.examples import catalogue_examples

SHORT = range(5, 21)
OPENINGS = ("", "请问", "你好，", "问下", "那个")
ENDINGS = ("", "？", "啊", "呢")
PATIENCE_SECONDS = 10


def distinct_questions() -> Iterator[str]:
    """The catalogue's short model-written questions on all subjects, each with a few openings and endings."""
    short = sorted({example.text for example in catalogue_examples() if len(example.text) in SHORT})
    questions = sorted(set(map("".join, product(OPENINGS, short, ENDINGS))))
    random.Random(0).shuffle(questions)
    return iter(questions)


@dataclass
class Tally:
    sent: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    # Milliseconds from when each question was due, so a stall counts against all that it held up.
    answered: list[float] = field(default_factory=list)
    busy: list[float] = field(default_factory=list)
    stored: int = 0

    @property
    def errors(self) -> int:
        """An error reply, or none at all."""
        return self.sent - len(self.answered) - len(self.busy)

    def holds(self, p99: float) -> bool:
        return self.stored == self.sent and not self.errors and np.percentile(self.answered, 99) <= p99

    def figures(self) -> dict[str, object]:
        figures: dict[str, object] = {"sent": self.sent, "errors": self.errors, "busy": len(self.busy)}
        for name, times in (("", self.answered), ("busy_", self.busy)):
            if times:
                figures |= {f"{name}p{at}_ms": round(float(np.percentile(times, at)), 1) for at in (50, 99)}
        return figures


class Citizen:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.conversation = socket, None
        self.waiting: deque[tuple[float, Tally]] = deque()
        self.listening = asyncio.create_task(self._listen())

    async def ask(self, text: str, due: float, tally: Tally) -> None:
        tally.sent += 1
        message = {"text": text, "conversation": self.conversation, "message_id": str(due)}
        try:
            self.waiting.append((due, tally))
            await self.socket.send(json.dumps(message))
        except ConnectionClosed:
            self.waiting.clear()

    async def _listen(self) -> None:
        async for frame in self.socket:
            due, tally = self.waiting.popleft()
            took, reply = 1000 * (perf_counter() - due), json.loads(frame)
            if reply["reason"] == "busy":
                tally.busy.append(took)
            elif reply["reason"] != "error":
                self.conversation = reply["conversation"]
                tally.answered.append(took)
                tally.statuses[reply["status"]] += 1
                tally.stored += reply["turn"] is not None


class Crowd:
    def __init__(self) -> None:
        self.citizens: deque[Citizen] = deque()
        self._questions, self._chance = distinct_questions(), random.Random(0)

    async def arrive(self, address: str, count: int) -> None:
        url = urljoin(address, "/ws/chat").replace("http", "ws", 1)
        while (missing := count - len(self.citizens)) > 0:
            opening = (
                connect(url, proxy=None, ping_interval=None, open_timeout=60) for _ in range(min(missing, 50))
            )
            self.citizens.extend(map(Citizen, await asyncio.gather(*opening)))

    @property
    def open_sockets(self) -> int:
        return sum(not citizen.listening.done() for citizen in self.citizens)

    async def ask(self, rate: float, seconds: float) -> Tally:
        """At random moments, as independent citizens do. Each takes their turn, in one long conversation."""
        tally, start = Tally(), perf_counter()
        for offset in sorted(self._chance.uniform(0, seconds) for _ in range(round(rate * seconds))):
            await asyncio.sleep(start + offset - perf_counter())
            self.citizens.rotate()
            await self.citizens[0].ask(next(self._questions), start + offset, tally)
        deadline = perf_counter() + PATIENCE_SECONDS
        while any(citizen.waiting for citizen in self.citizens) and perf_counter() < deadline:
            await asyncio.sleep(0.1)
        return tally

    async def leave(self) -> None:
        await asyncio.gather(*(citizen.socket.close() for citizen in self.citizens))
