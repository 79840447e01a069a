"""Training runs: asking for one, running one, and picking up after a kill."""

import logging
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from time import monotonic
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import OperationalError, transaction
from django.db.models import F
from django.utils import timezone

from chatbot.locks import lock, take_turns
from chatbot.server.children import has_parent
from chatbot.training.models import Job, LabelledQuestion, ModelVersion
from nlp.neural.errors import EncoderUnavailableError

if TYPE_CHECKING:
    from chatbot.guides.snapshot import Snapshot

UNDERSTANDING = "understanding"
COMMENTS = "comments"
EXTRACTION = "extraction"
ROUTING = "routing"
INCIDENTS = "incidents"
# Each part's module has `has_data() -> bool`, `train(progress) -> str` and `evaluate(data: bytes) -> dict`,
# which raises ValueError for a bad file. It imports torch only inside `train`.
PARTS = {
    UNDERSTANDING: "chatbot.training.understanding",
    COMMENTS: "chatbot.training.comments",
    EXTRACTION: "chatbot.prose.training",
    ROUTING: "chatbot.desk.routing.training",
    INCIDENTS: "chatbot.incidents.training",
}
RETRAIN_AFTER_LABELS = 100
MAX_ATTEMPTS = 3

State = Job.State
UNFINISHED = (State.QUEUED, State.RUNNING)

log = logging.getLogger(__name__)


class TrainingError(Exception):
    pass


class _CancelledError(Exception):
    pass


def _send(job_id: int) -> None:
    from chatbot.training.tasks import train  # Celery is slow to import, and most commands queue nothing

    train.delay(job_id)


def has_data(part: str) -> bool:
    return bool(import_module(PARTS[part]).has_data())


def require_train_extra() -> None:
    if not all(map(find_spec, ("torch", "torchcrf", "sentence_transformers", "onnx"))):
        raise TrainingError("A neural model needs the `train` extra: pip install 'wenban[train]'.")


@transaction.atomic
def request_training(part: str = UNDERSTANDING) -> Job:
    """One that is still waiting will do: it reads its data when it starts."""
    take_turns("jobs")
    if job := Job.objects.filter(part=part, state=State.QUEUED).first():
        return job
    job_id = (job := Job.objects.create(part=part)).pk
    transaction.on_commit(lambda: _send(job_id), robust=True)
    return job


def train_after_first_publish(before: "Snapshot", after: "Snapshot", **others: Any) -> None:
    """Or after a later one, while no run has succeeded. The sample is not worth a download."""
    published = after.release != before.release and after.guides and not after.sample
    tried = Job.objects.filter(part=UNDERSTANDING, state__in=[*UNFINISHED, State.DONE])
    if settings.AUTO_TRAIN and published and not after.model and not tried.exists():
        request_training()


def train_after_enough_labels() -> None:
    last = Job.objects.filter(part=UNDERSTANDING).order_by("pk").last()
    new = LabelledQuestion.objects.filter(
        **{"created_at__gt": last.started_at or last.created_at} if last else {}
    )
    if settings.AUTO_TRAIN and new.count() >= RETRAIN_AFTER_LABELS:
        request_training()


def train_in_place_of(model: ModelVersion) -> None:
    """For a live model that is damaged or of an older catalogue. Only once, when that is first found."""
    if settings.AUTO_TRAIN and not model.problem:
        request_training(model.part)


def train_after_import(part: str, added: int) -> None:
    if settings.AUTO_TRAIN and added >= RETRAIN_AFTER_LABELS and has_data(part):
        request_training(part)


def take_over(part: str) -> Job:
    """A job for the foreground. It has the newer data, so any other of this part gives way."""
    for job_id in Job.objects.filter(part=part, state__in=UNFINISHED).values_list("pk", flat=True):
        finish(job_id, State.CANCELLED, "Another run took its place.")
    return Job.objects.create(part=part)


def finish(job_id: int, state: str, message: str) -> None:
    unfinished = Job.objects.filter(pk=job_id, state__in=UNFINISHED)
    if unfinished.update(state=state, message=message, finished_at=timezone.now()) and state == State.FAILED:
        # The message may quote a training example.
        log.error("Training failed, and the live model goes on serving. `wenban doctor` says why.")


def run(job_id: int, show: Callable[[float], object]) -> Job:
    """The one path of every run, in the foreground or not."""
    running = Job.objects.filter(pk=job_id, state=State.RUNNING)
    stored_at = 0.0

    def progress(share: float) -> None:
        nonlocal stored_at
        show(share)
        if share >= 1 or monotonic() > stored_at + 2:
            stored_at = monotonic()
            if not running.update(progress=share):
                raise _CancelledError

    with lock("train"):
        queued = Job.objects.filter(pk=job_id, state=State.QUEUED)
        if queued.update(state=State.RUNNING, attempts=F("attempts") + 1, started_at=timezone.now()):
            try:
                finish(job_id, State.DONE, import_module(PARTS[running.get().part]).train(progress))
            except _CancelledError:
                pass
            except KeyboardInterrupt:
                if has_parent.is_set():
                    # The server was stopped, which is no fault of this run's.
                    running.update(state=State.QUEUED, attempts=F("attempts") - 1, progress=0)
                    raise
                finish(job_id, State.CANCELLED, "Stopped from the keyboard.")
            except TrainingError as error:
                finish(job_id, State.FAILED, str(error))
            except EncoderUnavailableError as error:
                finish(job_id, State.FAILED, f"{error}\nSet WENBAN_ENCODER to a folder that holds the model.")
            except OperationalError:
                # The job stays marked as running, so `resume` tries it again once the database is back.
                raise
            except Exception as error:
                log.exception("Training crashed")
                finish(job_id, State.FAILED, f"{type(error).__name__}: {error}")
    return Job.objects.get(pk=job_id)


def resume(**others: Any) -> None:
    """A job marked as running while nobody holds the lock was killed. While one runs, the queue can wait."""
    if not Job.objects.filter(state__in=UNFINISHED).exists():
        return
    with lock("train", wait=False) as nobody_trains:
        if not nobody_trains:
            return
        with transaction.atomic():
            take_turns("jobs")
            for job in Job.objects.filter(state=State.RUNNING):
                finish(job.pk, State.FAILED, "The run was killed before it finished.")
                if settings.AUTO_TRAIN and job.attempts < MAX_ATTEMPTS:
                    Job.objects.get_or_create(
                        part=job.part, state=State.QUEUED, defaults={"attempts": job.attempts}
                    )
    for job_id in Job.objects.filter(state=State.QUEUED).order_by("pk").values_list("pk", flat=True)[:1]:
        _send(job_id)
