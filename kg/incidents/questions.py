"""Reads a question about incidents: which ones it means, and what it wants to know of them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

import rjieba

from kg.incidents.periods import Period, take_period
from kg.incidents.phrases import ASKING, BEYOND, FILLER, TAKING_PART
from kg.incidents.vocabulary import HAPPENING, MEANINGS, PLACES, PROVINCES, any_of, plain

# A condition that any sentence of the report may meet.
ANYWHERE = "Sentence"

_MEANING = any_of(word for word in MEANINGS if len(word) > 1)
_FUNCTION_WORDS = set(
    "的了是在有过吗呢啊呀吧和与及跟或被把给对因为由于都也还又再就中里上下时后前人起次个些哪我你他她去来出致"
)
# Particles, pronouns, prepositions, conjunctions and punctuation, as jieba tags them.
_FUNCTION_TAGS = ("u", "r", "p", "c", "x", "y")
_EITHER = re.compile("或者?|还是")
_PLACE_SUFFIX = re.compile(r"(?<=..)(?:省|市|县|(?:壮族|回族|维吾尔)?自治区|(?<![新景矿城发])区|公路)$")


class BeyondError(ValueError):
    """The question negates, compares or ranks. The argument is the word that does so."""


@dataclass(frozen=True, slots=True)
class Condition:
    """Met by a node of this type that holds one of the words."""

    label: str
    said: str
    words: tuple[str, ...]
    # An everyday word, which the report may put otherwise: 翻车 for 翻覆.
    loose: bool = False


@dataclass
class Query:
    periods: list[Period] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    # Node types.
    asked: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


def condition_for(label: str, said: str) -> Condition:
    word = plain(said)
    if word in MEANINGS:
        return Condition(label, said, MEANINGS[word][1])
    name = _PLACE_SUFFIX.sub("", word) if label == "Place" else word
    return Condition(label, said, PROVINCES.get(name, (name,)))


def read_question(text: str, today: date, type_of: Callable[[str], str]) -> Query:
    """`type_of` names the type of node that holds some words, or gives "" if no report has them."""
    period, text = take_period(" ".join(map(plain, text.split())), today)
    query = Query([period] if period else [])
    if beyond := BEYOND.search(_MEANING.sub(" ", text)):
        raise BeyondError(beyond[0])
    for label, words in ASKING.items():
        text, count = re.subn(words, " ", text)
        query.asked += [label] * bool(count)
    text = TAKING_PART.sub(" ", text)
    query.conditions = [condition_for(MEANINGS[word][0], word) for word in _MEANING.findall(text)]
    either = _EITHER.search(text)
    _add_other_words(query, FILLER.sub(" ", _MEANING.sub(" ", _EITHER.sub(" ", text))), type_of)
    if query.asked == ["Subject"] and any(each.label == "Measure" for each in query.conditions):
        # 火是谁扑灭的
        query.asked.append("Department")
    conditions = list(dict.fromkeys(query.conditions))
    query.conditions = _with_alternatives_joined(conditions, text)
    if either and len(query.conditions) == len(conditions):
        raise BeyondError(either[0])
    return query


def _add_other_words(query: Query, text: str, type_of: Callable[[str], str]) -> None:
    """Those that the vocabulary lacks: mostly names of places."""
    for run in _runs(text):
        whole = "".join(word for word, _ in run)
        known = type_of(_PLACE_SUFFIX.sub("", whole))
        for word, tag in [(whole, "n")] if known and len(run) > 1 else _pieces(run):
            if label := _type_of_word(_PLACE_SUFFIX.sub("", word), tag, type_of):
                query.conditions.append(replace(condition_for(label, word), loose=label != "Place"))
            else:
                query.ignored.append(word)
    if query.ignored and all(each.label == "Kind" for each in query.conditions):
        # In 漏油的事故 the verb is all there is.
        telling = [word for word in query.ignored if type_of(word) or not query.periods]
        query.conditions += [condition_for(ANYWHERE, word) for word in telling]
        query.ignored = [word for word in query.ignored if word not in telling]


def _with_alternatives_joined(conditions: list[Condition], text: str) -> list[Condition]:
    """客车或货车 is one condition. So is 广西和云南, since no accident happens in both."""
    joined = conditions[:1]
    for before, each in pairwise(conditions):
        between = f"{_EITHER.pattern}|[和与及跟、]|以及" if each.label == "Place" else f"{_EITHER.pattern}|、"
        pair = f"{re.escape(before.said)}(?:{between}){re.escape(each.said)}"
        if before.label == each.label and re.search(pair, text):
            joined[-1] = Condition(
                each.label, f"{joined[-1].said}/{each.said}", joined[-1].words + each.words
            )
        else:
            joined.append(each)
    return joined


def _runs(text: str) -> Iterator[list[tuple[str, str]]]:
    """Stretches of words between function words. Whole words only: 成都 holds a 都, and 和田 a 和."""
    run: list[tuple[str, str]] = []
    for word, tag in [*rjieba.tag(text), (" ", "x")]:
        is_name = word.isalnum() and tag == "x"
        if word not in _FUNCTION_WORDS and (is_name or not tag.startswith(_FUNCTION_TAGS)):
            run.append((word, tag))
            continue
        if sum(len(word) for word, _ in run) > 1:
            yield run
        run = []


def _pieces(run: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Where jieba found only single characters, they are most likely one name."""
    return [piece for piece in run if len(piece[0]) > 1] or [("".join(word for word, _ in run), "n")]


def _type_of_word(word: str, tag: str, type_of: Callable[[str], str]) -> str:
    """A name or a noun that no report holds must find nothing. Most verbs are only ways of asking."""
    if word in PLACES or tag == "ns":
        return "Place"
    held_by = type_of(word) or ANYWHERE
    if held_by != "Place" and tag[0] not in "njmtxes" and not HAPPENING.search(word):
        return ""
    # What is left of a department's name, once the vocabulary has taken 交警, says where it works.
    return "Place" if held_by == "Department" else held_by
