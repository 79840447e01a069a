"""The three roles, as groups that every migration completes."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.models import Group, Permission

VIEW = "guides.view_guideversion"
EDIT = "guides.change_draft"
PUBLISH = "guides.publish_draft"
AUDIT = "guides.view_auditentry"
REPORTS = "reports.view_daytally"
REVIEW = "review.review_questions"
TICKETS = "tickets.change_ticket"
REPLIES = "replies.change_staffreply"
LETTERS = "letters.change_letter"
LETTER_FILES = "letters.change_batch"
DUTIES = "routing.change_duty"
ROUTING = "routing.change_policy"
REVIEW_GENERATED = "augmentation.change_candidate"
GENERATE = "augmentation.add_run"
VIEW_MODELS = "training.view_modelversion"
CHANGE_MODELS = "training.change_modelversion"
VIEW_INCIDENTS = "incidents.view_report"
ADD_INCIDENTS = "incidents.add_report"
DELETE_INCIDENTS = "incidents.delete_report"
_OFFICE_PROFILE = [
    f"{app}.{verb}_{model}"
    for app, models in (("chat", ("office", "hall", "notice")), ("tickets", ("department", "calendarentry")))
    for model in models
    for verb in ("view", "add", "change", "delete")
]

STAFF, EDITOR, PUBLISHER = "窗口人员", "编辑", "发布人"
_STAFF = [VIEW, REVIEW, TICKETS, REPLIES, REPORTS, LETTERS, REVIEW_GENERATED, VIEW_INCIDENTS, ADD_INCIDENTS]
_EDITOR = [*_STAFF, EDIT, AUDIT, LETTER_FILES, DUTIES, GENERATE, VIEW_MODELS, DELETE_INCIDENTS]
_PUBLISHER = [*_EDITOR, PUBLISH, ROUTING, CHANGE_MODELS, *_OFFICE_PROFILE]
ROLES = {STAFF: _STAFF, EDITOR: _EDITOR, PUBLISHER: _PUBLISHER}


def grant_roles(sender: AppConfig, **_: Any) -> None:
    """Runs after each app's permissions are made. It only adds, so an office's own grants stay."""
    prefix = f"{sender.label}."
    for role, names in ROLES.items():
        if codenames := [name.removeprefix(prefix) for name in names if name.startswith(prefix)]:
            found = Permission.objects.filter(content_type__app_label=sender.label, codename__in=codenames)
            Group.objects.get_or_create(name=role)[0].permissions.add(*found)
