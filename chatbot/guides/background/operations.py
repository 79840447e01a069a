"""Carries out one operation. Each is safe to run again after a kill at any point."""

import logging
from uuid import UUID

from django.db import OperationalError, transaction
from django.db.models import F
from django.utils import translation
from django.utils.translation import gettext as _

from chatbot import files, progress
from chatbot.guides import audit, history
from chatbot.guides.drafts import checking, releasing, uploading
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import AuditEntry, Draft, Operation
from chatbot.guides.stored import stored_version

# Work that kills the process, as by running out of memory, must not do so at every start.
MAX_ATTEMPTS = 3

log = logging.getLogger(__name__)


def run(operation: Operation) -> None:
    stored = Operation.objects.filter(pk=operation.pk, state__in=Operation.UNFINISHED)
    if not stored.update(state=Operation.State.RUNNING, attempts=F("attempts") + 1):
        return
    with translation.override(operation.language):
        try:
            with progress.heard_by(lambda stage, share: stored.update(stage=stage, stage_share=share or 0)):
                _carry_out(operation)
        except RefusedError as error:
            _fail(operation, str(error))
        except Exception as error:
            # The work stays due, and is taken up again. Waiting for space uses up no attempt.
            if files.is_disk_full(error):
                stored.update(attempts=F("attempts") - 1)
                raise
            if isinstance(error, OperationalError):
                raise
            log.exception("Operation %s (%s) failed", operation.pk, operation.kind)
            _fail(operation, _("Something went wrong on the server. Its log has the details."))
        else:
            stored.update(state=Operation.State.DONE)


def _carry_out(operation: Operation) -> None:
    draft, author, arguments = operation.draft, operation.author, operation.arguments
    if draft and draft.state in (Draft.State.PUBLISHED, Draft.State.DISCARDED):
        return
    if operation.attempts >= MAX_ATTEMPTS:
        raise RefusedError(_("The server stopped several times during this work, so it was given up."))
    match operation.kind:
        case Operation.Kind.READ if draft:
            uploading.read_upload(draft)
        case Operation.Kind.CHECK if draft:
            checking.check(draft)
        case Operation.Kind.PUBLISH if draft:
            releasing.publish(draft, seen=arguments["seen"], author=author)
        case Operation.Kind.ROLL_BACK:
            history.roll_back(arguments["release"], seen=arguments["seen"], author=author)
        case Operation.Kind.REMOVE:
            history.remove_guide(stored_version(UUID(arguments["version"])), author=author)


def _fail(operation: Operation, message: str) -> None:
    with transaction.atomic():
        Operation.objects.filter(pk=operation.pk).update(state=Operation.State.FAILED, message=message)
        if operation.draft and operation.kind == Operation.Kind.PUBLISH:
            releasing.reopen(operation.draft)
            audit.log(operation.author, AuditEntry.Action.FAIL, operation.draft.guide, message)
        elif operation.draft and operation.kind == Operation.Kind.READ:
            Draft.objects.filter(pk=operation.draft.pk).update(fault=message)
