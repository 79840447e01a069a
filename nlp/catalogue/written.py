"""The catalogue's model-written questions.

In `questions/*.txt`, `[topic]` opens a block of lines `intents | question | other topics that fit`.

They were written with the first 600 public training questions as a guide to style and subject matter, and
with no sight of any test file. The `near_misses` files name one service and ask about another: their kinds
come from the wrong answers to all 1,000 training questions.
"""

from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from pathlib import Path

from nlp.catalogue.services import TOPICS

FOLDER = Path(str(files("nlp.catalogue")))


@dataclass(frozen=True, slots=True)
class WrittenQuestion:
    text: str
    topics: tuple[str, ...]
    intents: tuple[str, ...]


@cache
def written_questions() -> list[WrittenQuestion]:
    questions = []
    for file in sorted(FOLDER.glob("questions/*.txt")):
        topic = ""
        for line in file.read_text("utf-8").splitlines():
            if line.startswith("["):
                topic = line.strip("[]")
            elif line:
                intents, text, *others = line.split(" | ")
                topics = (topic, *" ".join(others).split())
                questions.append(WrittenQuestion(text, topics, tuple(intents.split())))
    return questions


@cache
def catalogue_digest() -> str:
    """Changes with any file of the catalogue, so that what was derived from it is built again."""
    digest = blake2b(repr(TOPICS).encode(), digest_size=6)
    for file in sorted([*FOLDER.glob("*.toml"), *FOLDER.rglob("*.txt"), *FOLDER.rglob("*.tsv")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()
