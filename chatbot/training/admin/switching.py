"""Making another kept model live, or the starter alone."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from chatbot.files import DamagedFileError
from chatbot.guides import audit
from chatbot.guides.encoding import UnusableModelError, encoder_for
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import AuditEntry
from chatbot.guides.publishing import move_pointer
from chatbot.guides.snapshot import Snapshot
from chatbot.training.admin.wording import model_name
from chatbot.training.model_store import mark_unusable, model_folder
from chatbot.training.models import ModelVersion


def switch_model(model: ModelVersion | None, author: User | None) -> None:
    """The guides and labels stay as they are."""
    if model:
        try:
            # This process may still hold the model in memory, while others would need its files.
            model_folder(model)
            encoder_for(model)
        except (OSError, DamagedFileError, UnusableModelError) as error:
            mark_unusable(model, error)
            raise RefusedError(_("This model is damaged, so nothing was changed: %s") % error) from error
        # Its files may have come back from a backup.
        ModelVersion.objects.filter(pk=model.pk).update(problem="")

    def record(after: Snapshot) -> None:
        audit.log(author, AuditEntry.Action.ROLL_BACK, detail=model_name(after.model))

    move_pointer(
        lambda now: now if now.model == model else replace(now, model=model),
        author_id=author.pk if author else None,
        record=record,
    )
