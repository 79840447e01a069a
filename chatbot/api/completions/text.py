"""A reply as one message, with all that the card would show of it. static/chat/card.js is its twin."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.api.completions.markdown import heading, listed, literal, quoted
from chatbot.chat.page_text import PAGE_TEXT

Fields = dict[str, Any]
OLD = timedelta(days=365)


def as_markdown(reply: Fields, *, sample: bool, reference: str) -> str:
    blocks = [literal(f"⚠ {_('Sample guide of a fictional city. Do not rely on it.')}")] if sample else []
    blocks += _answer(reply) if reply["status"] == "answer" else _no_answer(reply)
    if reply["related"]:
        if reply["status"] != "related" or reply["replies"]:
            blocks.append(literal(str(PAGE_TEXT["related"])))
        # A number picks among the options, where there are any.
        blocks.append(listed(list(map(label_of, reply["related"])), numbered=not reply["options"]))
    if reply["office"]:
        blocks.append(_office(reply["office"]))
    foot = (
        [str(PAGE_TEXT["source"]) % _joined(source["name"], source["date"])]
        if (source := reply["source"])
        else []
    )
    if reference:
        foot.append(_("Reply no. %s") % reference)
    blocks += ["---", literal("\n".join(foot))] if foot else []
    return "\n\n".join(filter(None, blocks))


def title_of(row: Fields) -> str:
    return _joined(row["item"], _case_of(row))


def label_of(row: Fields) -> str:
    details = _joined(row["category"], row["district"], row["hint"])
    return f"{title_of(row)}（{details}）" if details else title_of(row)


def sibling_label(row: Fields) -> str:
    return _joined(_case_of(row) or row["item"], row["district"], row["hint"])


def _case_of(row: Fields) -> str:
    return str(row["case"]).replace(" > ", " › ")


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _answer(reply: Fields) -> Iterator[str]:
    gaps = bool(reply["missing"] or reply["silent_on"])
    yield literal(f"⚠ {reply['message']}" if gaps else reply["message"])
    yield heading(title_of(reply))
    yield literal(_joined(reply["category"], reply["district"]))
    asked = [part for key in reply["asked"] for part in reply["sections"] if part["key"] == key]
    others = [part for part in reply["sections"] if part not in asked]
    notes = [_staff_words(note, "staffNote") for note in reply["notes"]]
    yield from (_passage(passage) for passage in reply["passages"])
    yield from map(_section, asked)
    if (asked or reply["text"]) and not gaps:
        yield from notes
        if others:
            titles = str(_("”, “")).join(part["title"] for part in others)
            yield literal(_("The guide also states “%s”. Reply “all” to read the whole entry.") % titles)
    else:
        # Where the guide is silent, a note may be the very thing that was asked.
        rest = list(map(_section, others)) if reply["sections"] else [literal(str(PAGE_TEXT["nameOnly"]))]
        yield from [*notes, *rest] if gaps else [*rest, *notes]
    if reply["siblings"]:
        yield literal(_("Other situations have other rules. Reply with yours:"))
        yield listed(list(map(sibling_label, reply["siblings"])))


def _no_answer(reply: Fields) -> Iterator[str]:
    yield from (_passage(passage, under=title_of(passage)) for passage in reply["passages"])
    yield literal(reply["message"])
    if reply["options"]:
        yield listed([*map(label_of, reply["options"]), str(PAGE_TEXT["noneOfThese"])], numbered=True)
        yield literal(_("Reply with its number or its name."))
    yield from (_staff_words(words, "staffReply") for words in reply["replies"])


def _section(section: Fields) -> str:
    return literal(f"【{section['title']}】\n{section['text']}")


def _passage(passage: Fields, under: str = "") -> str:
    return _section({"title": _joined(str(PAGE_TEXT["passage"]), under), "text": passage["text"]})


def _staff_words(words: Fields, label: str) -> str:
    lines = [f"【{PAGE_TEXT[label]}】", words["question"], words["text"]]
    if words["department"]:
        lines.append(str(PAGE_TEXT["staffDepartment"]) % words["department"])
    if timezone.localdate() - date.fromisoformat(words["date"]) > OLD:
        lines.append(f"⚠ {words['date']} · {PAGE_TEXT['staffOld']}")
    else:
        lines.append(str(PAGE_TEXT["staffDates"]) % (words["date"], words["expires"]))
    return quoted("\n".join(lines))


def _office(office: Fields) -> str:
    lines = [f"【{PAGE_TEXT['office']}】", office["name"]]
    lines += [f"{PAGE_TEXT['notice']}：{notice}" for notice in office["notices"]]
    facts = {"phone": office["phone"], "hours": office["hours"], "online": office["online_url"]}
    lines += [f"{PAGE_TEXT[name]}：{value}" for name, value in facts.items() if value]
    lines += [
        _joined(hall["name"], hall["address"], hall["hours"], hall["phone"]) for hall in office["halls"]
    ]
    return literal("\n".join(lines))
