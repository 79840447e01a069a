"""The guide, with its history, drafts and merges."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from django.contrib.auth.models import User

from benchmarks.office.plan import Size, cycled, serial
from chatbot.fusion import surveys
from chatbot.fusion.models import Decision
from chatbot.fusion.scope import Scope
from chatbot.guides.background import runner
from chatbot.guides.drafts import editing, lifecycle, uploading
from chatbot.guides.drafts.checking import current_check
from chatbot.guides.drafts.content import fingerprint
from chatbot.guides.models import AuditEntry, Draft, Release
from chatbot.guides.publishing import publish_rows
from chatbot.guides.snapshot import Snapshot
from kg.export import to_csv
from kg.guide import SECTIONS, Row

GUIDE, TABLE, PROSE = "办事指南", "新版.csv", "通知.txt"
CITIES = ("", "广州", "深圳", "珠海", "汕头", "佛山", "韶关", "河源", "梅州", "惠州")


def publish_guide(rows: Sequence[Row], wanted: int) -> Snapshot:
    """Each further copy is another city's, under names of its own."""
    return publish_rows(
        GUIDE,
        [
            replace(row, category=CITIES[copy] + row.category, item=CITIES[copy] + row.item)
            for copy, row in cycled(rows, wanted)
        ],
    )


def add_history(size: Size, live: Snapshot, users: Sequence[User]) -> None:
    entries = [
        AuditEntry(who=user.username, action=AuditEntry.Action.EDIT, guide=GUIDE, detail=row.title)
        for (_, row), user in zip(cycled(live.rows, size.audit_entries), cycle(users))
    ]
    for _, user in cycled(users, size.releases):
        release = Release.objects.create(author=user)
        release.guides.set(live.guides)
        entries.append(AuditEntry(action=AuditEntry.Action.PUBLISH, release=release.pk, counts={"added": 1}))
    AuditEntry.objects.bulk_create(entries)


def add_drafts(size: Size, live: Snapshot, users: Sequence[User]) -> Draft:
    """Edits in the browser, a document, and next month's table, which is checked and returned."""
    for user, row in zip(users[: size.drafts], live.rows, strict=False):
        edited = replace(row, cells=row.cells | {"fee": "不收费"})
        editing.save_row(
            lifecycle.own_draft(GUIDE, user), row.row_id, edited, seen=fingerprint(row), author=user
        )
    uploading.draft_from_file(_as_prose(live.rows[: size.prose_rows]).encode(), PROSE, f"通知{serial()}")
    changed = [
        row if place % 5 else replace(row, cells=row.cells | {"procedure": "先预约，再到窗口办理。"})
        for place, row in enumerate(live.rows)
    ]
    draft = uploading.draft_from_file(to_csv(changed).encode(), TABLE, GUIDE)
    current_check(draft)
    runner.drain("drafts")
    return draft


def add_merges(wanted: int, draft: Draft) -> None:
    """Half of the proposals at most are decided."""
    surveys.survey_unless_busy(Scope(draft))
    survey = surveys.survey_unless_busy(scope := Scope())
    assert survey
    proposals = [each for each in surveys.undecided(scope, survey) if each.kind == "material"]
    Decision.objects.bulk_create(
        Decision(kind=each.kind, one=each.one, other=each.other, same=bool(place % 2), who="编辑")
        for place, each in enumerate(proposals[1::2][:wanted])
    )


def _as_prose(rows: Sequence[Row]) -> str:
    lines = []
    for row in rows:
        lines.append(f"事项名称：{row.item}")
        lines += [f"{SECTIONS.get(key, key)}：{text}" for key, text in row.cells.items()]
    return "\n".join(lines)
