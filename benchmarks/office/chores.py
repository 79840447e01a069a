"""The changes that staff make all day. Each is made before the next is worked out."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils import timezone

from benchmarks.office.guides import GUIDE
from benchmarks.office.visits import Visit
from chatbot.desk.review.models import Group
from chatbot.desk.review.wordings import wordings_of
from chatbot.desk.tickets.models import Department, Ticket
from chatbot.fusion import surveys
from chatbot.fusion.models import Decision
from chatbot.fusion.scope import Scope
from chatbot.guides import live
from chatbot.guides.admin.row_form import RowForm
from chatbot.guides.drafts.content import Content
from chatbot.guides.models import Draft
from chatbot.training.augmentation.models import Candidate


def chores() -> Iterator[Visit]:
    for some in (_reviewing, _answering, _editing, _merging, _teaching):
        yield from some()


def _reviewing() -> Iterator[Visit]:
    address = reverse("review:decide")
    yield Visit("review: take a group", address, {"action": ""})
    yield Visit("review: search the guide", reverse("review:search"), {"q": "身份证 补办"})
    group = Group.objects.filter(holder__isnull=False).latest("held_until")
    label = {
        "action": "rows",
        "group": group.pk,
        "seen": [wording.item_id for wording in wordings_of(group)[0]],
        "rows": [next(iter(live.engine().directory.rows))],
        "intent": "materials",
    }
    yield Visit("review: label the group", address, label)
    yield Visit("review: undo", address, {"action": "undo"})


def _answering() -> Iterator[Visit]:
    department, reply = Department.objects.earliest("pk"), {"kind": "staff", "text": "请带身份证到窗口办理。"}
    for through in "page", "API":
        ticket = Ticket.objects.filter(state=Ticket.State.ANSWERED).earliest("updated_at")
        page, api = reverse("admin:ticket", args=[ticket.pk]), f"/api/v1/admin/tickets/{ticket.pk}/"
        if through == "page":
            yield Visit("ticket: assign", page + "assign/", {"department": department.pk})
            yield Visit("ticket: reply", page, reply | {"seen": ticket.revision})
        else:
            yield Visit(
                "API: assign a ticket", api + "assign", {"department": department.name, "assignee": None}
            )
            yield Visit("API: reply to a ticket", api + "respond", reply | {"seen": ticket.revision})
    published = {"question": "信鸽足环怎么备案", "text": "到市信鸽协会填表备案。", "pinned": False}
    yield Visit(
        "reply: publish", reverse("admin:new_reply"), published | {"expires_on": timezone.localdate()}
    )


def _editing() -> Iterator[Visit]:
    draft = Draft.objects.filter(guide=GUIDE, filename="").latest("created_at")
    row = next(iter(Content.of(draft).rows.values()))
    form = {field.name: field.value() or "" for field in RowForm(None, row, [])}
    address = reverse("guides:row", args=[draft.pk, row.row_id])
    yield Visit("draft: save a row", address, form | {"fee": f"{draft.revision}元"})


def _merging() -> Iterator[Visit]:
    survey = surveys.stored_survey(scope := Scope())
    assert survey
    pair = surveys.undecided(scope, survey)[-1]
    decision = {"kind": pair.kind, "one": pair.one, "other": pair.other, "keep": "both"}
    yield Visit("merges: decide", reverse("fusion:decide"), decision)
    yield Visit("merges: undo", reverse("fusion:undo", args=[Decision.objects.latest("pk").pk]), {})


def _teaching() -> Iterator[Visit]:
    row = next(iter(live.engine().directory.rows.values()))
    label = {"text": "这个证怎么办下来", "answers": [[row.item, row.case]], "intents": ["procedure"]}
    yield Visit("API: add a label", "/api/v1/admin/labels", {"labels": [label]})
    candidate = Candidate.objects.latest("pk")
    address = reverse("training:augmentation:decide", args=[candidate.step.run_id])
    for action, only in ("accept", "pending"), ("reopen", "accepted"):
        body = {"action": action, "only": only, "newest": candidate.pk, "ids": [candidate.pk]}
        yield Visit(f"generated question: {action}", address, body)
