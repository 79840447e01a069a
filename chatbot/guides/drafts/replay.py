"""Puts labelled and recent questions to the live guide and to a draft, and keeps those that differ."""

from collections.abc import Set
from dataclasses import asdict
from typing import Any

from chatbot import progress
from chatbot.answering.engine import Engine
from chatbot.chat.models import Turn
from chatbot.guides.drafts.trial import ask
from chatbot.training.models import LabelledQuestion

MAX_LABELLED = 500
MAX_RECENT = 300


def questions_to_replay(changed: Set[str]) -> dict[str, list[str] | None]:
    """Each with the rows that staff gave it, if they did. Labels of the changed rows come first."""
    labels = LabelledQuestion.objects.filter(generated=False).order_by("-pk").values_list("text", "row_ids")
    first = sorted(labels, key=lambda label: changed.isdisjoint(label[1]))[:MAX_LABELLED]
    turns = Turn.objects.filter(choice="").exclude(text="").order_by("-pk").values_list("text", flat=True)
    recent = list(dict.fromkeys(turns[: 10 * MAX_RECENT]))[:MAX_RECENT]
    return dict.fromkeys(recent) | dict(first)


def replay(questions: dict[str, list[str] | None], live: Engine, draft: Engine) -> list[dict[str, Any]]:
    """New answers that contradict a label come first."""
    differences = []
    for text, label in progress.tracked("replay", questions.items()):
        before, after = _summary(live, text), _summary(draft, text)
        if _gist(before) != _gist(after):
            earlier = {option["row_id"]: option.pop("text") for option in before["options"]}
            for option in after["options"]:
                now = option.pop("text")
                option["changed"] = now != earlier.get(option["row_id"], now)
            wrong = label is not None and after["status"] == "answer" and after["row_id"] not in label
            found = {"text": text, "labelled": label is not None, "wrong": wrong}
            differences.append(found | {"before": before, "after": after})
    return sorted(differences, key=lambda found: (not found["wrong"], not found["labelled"]))


def _summary(engine: Engine, text: str) -> dict[str, Any]:
    """A question back counts with what each of its options would say."""
    reply = ask(engine, text).reply
    options = []
    for option in reply.options or reply.related:
        cells = engine.directory.rows[option.row_id].cells
        options.append(asdict(option) | {"text": cells.get(reply.intent) or "\n".join(cells.values())})
    shown = [part.text for part in reply.sections if not reply.text or part.key in reply.asked]
    names = {key: getattr(reply, key) for key in ("status", "row_id", "item", "case", "district")}
    return names | {"text": "\n".join(shown), "options": options}


def _gist(summary: dict[str, Any]) -> object:
    return summary | {"options": {option["row_id"]: option["text"] for option in summary["options"]}}
