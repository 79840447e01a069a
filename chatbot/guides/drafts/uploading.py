"""From a file to a draft."""

from collections.abc import Mapping
from dataclasses import asdict

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.guides import audit
from chatbot.guides.drafts.lifecycle import changing, drop_upload, file_of
from chatbot.guides.drafts.remembering import remembered
from chatbot.guides.drafts.target import guide_for
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import AuditEntry, Draft, GuideVersion, Operation
from chatbot.guides.snapshot import live_snapshot
from chatbot.guides.versions import next_version
from chatbot.prose.models import Source
from chatbot.prose.reading import read_file
from chatbot.uploads import worded
from kg.readers import GuideError, Reading, read_guide


def start_upload(data: bytes, filename: str, guide: str, author: User) -> Draft:
    """The file is read in the background."""
    draft = Draft(guide=guide, filename=filename, author=author)
    with transaction.atomic():
        _store(draft, data)
        Operation.objects.create(kind=Operation.Kind.READ, draft=draft, author=author)
    return draft


def draft_from_file(data: bytes, filename: str, guide: str) -> Draft:
    """The file is read at once, and a fault stores nothing."""
    draft = Draft(guide=guide, filename=filename)
    upload, source = _read(draft, data)
    with transaction.atomic():
        upload.save()
        draft.upload = upload
        _store(draft, data)
        if source:
            source.save()
    return draft


def _store(draft: Draft, data: bytes) -> None:
    default_storage.save(file_of(draft), ContentFile(data))
    draft.save()
    audit.log(draft.author, AuditEntry.Action.UPLOAD, draft.guide, draft.filename)


def read_upload(draft: Draft) -> None:
    """A fault stays on the draft, with the columns where another mapping may help."""
    with default_storage.open(file_of(draft)) as file:
        data = file.read()
    upload, source, draft.fault = None, None, ""
    try:
        upload, source = _read(draft, data)
    except GuideError as error:
        draft.fault = worded(error)
        draft.columns = [asdict(column) for column in error.columns] or draft.columns
    except RefusedError as error:
        draft.fault, draft.columns = str(error), []
    stored = Draft(pk=draft.pk)
    with changing(stored):
        drop_upload(stored)
        if upload:
            upload.save()
        if source:
            source.save()
        draft.upload, draft.revision = upload, stored.revision
        draft.save()


def _read(draft: Draft, data: bytes) -> tuple[GuideVersion, Source | None]:
    found = read_file(data, draft.filename, lambda: _reading(draft, data))
    reading = found if isinstance(found, Reading) else Reading(found.rows, [], found.document.notices)
    now = live_snapshot()
    name = guide_for(now, draft.guide, reading.rows)
    draft.recognised |= name != draft.guide
    draft.guide, draft.base = name, now.guide(name)
    draft.columns = [asdict(column) for column in reading.columns]
    draft.notices = [asdict(notice) for notice in reading.notices]
    version = next_version(now, name, reading.rows)
    return version, None if isinstance(found, Reading) else Source.of(draft, found, version.rows)


def _reading(draft: Draft, data: bytes) -> Reading:
    if not draft.confirmed_at:
        # What is remembered goes by the headers, which only a first reading tells.
        try:
            guess = read_guide(data, draft.filename)
        except GuideError as error:
            draft.mapping, draft.units = remembered(draft.guide, error.columns)
            if not draft.mapping:
                raise
        else:
            draft.mapping, draft.units = remembered(draft.guide, guess.columns)
            if not (draft.mapping or draft.units):
                return guess
            draft.columns = [
                asdict(column) | {"role": draft.mapping.get(column.header, column.role)}
                for column in guess.columns
            ]
    return read_guide(data, draft.filename, mapping=draft.mapping, units=draft.units)


def confirm_columns(draft: Draft, roles: Mapping[str, str], units: Mapping[str, str], author: User) -> None:
    """Both go by header. The file is read again only if they change what it says."""
    with changing(draft):
        shown = {column["header"]: column["role"] for column in draft.columns}
        corrected = {header: role for header, role in roles.items() if role != shown.get(header)}
        if corrected or draft.fault or any(draft.units.get(header) != unit for header, unit in units.items()):
            if draft.edits.filter(editor__gt="").exists():
                raise RefusedError(
                    _("Rows of this draft were edited. Undo those edits before changing columns.")
                )
            Operation.objects.create(kind=Operation.Kind.READ, draft=draft, author=author)
        draft.mapping, draft.units = draft.mapping | corrected, draft.units | dict(units)
        draft.columns = [
            column | {"role": roles.get(column["header"], column["role"])} for column in draft.columns
        ]
        draft.confirmed_at = timezone.now()
        draft.save()
        detail = "; ".join(f"{header} → {choice}" for header, choice in [*corrected.items(), *units.items()])
        audit.log(author, AuditEntry.Action.COLUMNS, draft.guide, detail)
