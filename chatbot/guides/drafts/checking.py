"""The slow half of a preview, worked out in the background and kept on the draft."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from chatbot import progress
from chatbot.answering.directory import group_by_name
from chatbot.guides import live
from chatbot.guides.drafts import trial
from chatbot.guides.drafts.content import Content
from chatbot.guides.drafts.look_alikes import look_alikes, repeats
from chatbot.guides.drafts.replay import questions_to_replay, replay
from chatbot.guides.errors import RefusedError
from chatbot.guides.linking import links_for
from chatbot.guides.models import Draft, Operation
from chatbot.guides.snapshot import live_snapshot
from chatbot.guides.stored import live_release


def current_check(draft: Draft) -> Operation:
    """The check of the draft as it is against what is live, queued if there is none yet."""
    wanted = {"revision": draft.revision, "release": live_release()}
    checks = draft.operations.filter(kind=Operation.Kind.CHECK)
    if (latest := checks.order_by("pk").last()) and latest.arguments == wanted:
        return latest
    with transaction.atomic():
        checks.delete()
        return Operation.objects.create(kind=Operation.Kind.CHECK, draft=draft, arguments=wanted)


def check(draft: Draft) -> None:
    unchanged = Draft.objects.filter(pk=draft.pk, revision=draft.revision, state__in=Draft.UNFINISHED)

    def stop_if_changed(stage: str, share: float | None) -> None:
        if not unchanged.exists():
            raise RefusedError(_("The draft changed after you opened the preview. Check it again."))

    with progress.heard_by(stop_if_changed):
        unchanged.update(findings=_findings(draft))


def _findings(draft: Draft) -> dict[str, Any]:
    progress.report("links")
    now = live_snapshot()
    content = Content(draft, now.guide(draft.guide))
    snapshot = content.applied_to(now)
    engine = trial.engine_for(draft, snapshot)
    found = zip(group_by_name(snapshot.rows), links_for(snapshot), strict=True)
    links = {
        row.row_id: [[link.service, link.sure] for link in its_links]
        for group, its_links in found
        for row in group
        if its_links and row.row_id in content.rows
    }

    progress.report("look_alikes")
    fresh = [change.row for change in content.changes if change.kind in ("added", "renamed")]
    alike = [[row.row_id, other.title] for row, other in look_alikes(fresh, snapshot.rows)]
    others = [guide for guide in snapshot.guides if guide.name != draft.guide]
    repeated = [[row.row_id, guide.name] for guide in others for row in repeats(fresh, guide.rows)]

    questions = questions_to_replay({change.row.row_id for change in content.changes})
    differences = replay(questions, live.engine(), engine)
    return {
        "links": links,
        "alike": alike,
        "repeated": repeated,
        "replayed": len(questions),
        "differences": differences,
    }
