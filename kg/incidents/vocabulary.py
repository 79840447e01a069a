"""The words of `vocabulary.toml` and `places.txt`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path

TEXT = Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8")
_DATA = tomllib.loads(TEXT)
_PLACE_LINES = Path(__file__).with_name("places.txt").read_text(encoding="utf-8").splitlines()
# By province: its name, and those of its cities.
PROVINCES = {line.split()[0]: tuple(line.split()) for line in _PLACE_LINES if not line.startswith("#")}
PLACES = {name for names in PROVINCES.values() for name in names}


def plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).lower().split())


def any_of(words: Iterable[str]) -> re.Pattern[str]:
    """The longest wins."""
    return re.compile("|".join(map(re.escape, sorted(set(words), key=lambda word: (-len(word), word)))))


HAPPENING = any_of(_DATA.pop("happening").split())


def _meanings() -> dict[str, tuple[str, tuple[str, ...]]]:
    meanings: dict[str, tuple[str, tuple[str, ...]]] = {}
    for label, lines in _DATA.items():
        for line in lines:
            same, narrower = (words.split() for words in line.partition(":")[::2])
            meanings |= {word: (label, (word,)) for word in narrower if word not in meanings}
            meanings |= dict.fromkeys(same, (label, (*same, *narrower)))
    return meanings


# By word: its node type, and the words that it finds.
MEANINGS = _meanings()
WORDS = {label: any_of(word for word, (its, _) in MEANINGS.items() if its == label) for label in _DATA}
