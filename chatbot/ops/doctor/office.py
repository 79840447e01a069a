"""Checks of what the database names: the guide, the models and the jobs."""

from importlib.util import find_spec
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from chatbot.guides import live
from chatbot.guides.snapshot import live_snapshot
from chatbot.ops.doctor.findings import Finding, fail, ok, warn
from chatbot.ops.heartbeat import living_workers
from chatbot.training.forgetting import deletion_times
from chatbot.training.jobs import PARTS, UNDERSTANDING
from chatbot.training.model_store import damaged_files
from chatbot.training.models import Job, ModelVersion

# Settings that may name a file or a folder.
TRAINING_PATHS = ("ENCODER", "COMMENTS_ENCODER", "COMMENTS_PRETRAINING", "EVENT_CORPUS", "SPACY_MODEL")


def models() -> Finding:
    versions = list(ModelVersion.objects.order_by("pk"))
    # Understanding follows the pointer. Of each other part, the newest is served.
    newest = {version.part: version for version in versions if version.part != UNDERSTANDING}
    served = [version for version in (live_snapshot().model, *newest.values()) if version]
    faults = {
        version: version.problem or f"{', '.join(damaged)} missing or damaged"
        for version in versions
        if (damaged := damaged_files(version)) or version.problem
    }
    if faults:
        text = "; ".join(f"{version}: {fault}" for version, fault in faults.items())
        judge = fail if faults.keys() & set(served) else warn
        return judge(f"{text}. Restore a backup, or run `wenban train`.")
    if overdue := deletion_times():
        version, at = min(overdue.items(), key=lambda pair: pair[1])
        return warn(
            f"{version} holds deleted records, and is deleted on {timezone.localdate(at)}. "
            f"Run `wenban train {version.part}` before then."
        )
    return ok(
        f"{', '.join(map(str, served))}: checksums match" if served else "none trained; the starter answers"
    )


def guide() -> Finding:
    engine = live.engine()
    if not (rows := engine.directory.rows):
        return warn("Nothing is published. Upload a guide, or run `wenban import_guide FILE --publish`.")
    # Runs every step, the graph's look-up included, and stores nothing.
    engine.answer(f"{next(iter(rows.values())).item}要什么材料", today=timezone.localdate())
    if engine.sample:
        return warn("The sample guide is live. It is fictional: publish the office's own.")
    return ok(f"release {engine.release}, {len(rows):,} rows, answered by {engine.model}")


def worker() -> Finding:
    if hosts := living_workers():
        return ok(f"running on {', '.join(hosts)}")
    text = "None was seen in the last minute. `wenban serve` or `wenban worker` starts one."
    waiting = Job.objects.filter(state=Job.State.QUEUED).count()
    return fail(f"{text} Training runs waiting: {waiting}.") if waiting else warn(text)


def training() -> Finding:
    last_runs = [Job.objects.filter(part=part).order_by("pk").last() for part in PARTS]
    if failed := [job for job in last_runs if job and job.state == Job.State.FAILED]:
        return warn(" ".join(f"The last run of {job.part} failed: {job.message}" for job in failed))
    if not find_spec("torch"):
        text = "The `train` extra is not installed, so this host trains no neural model."
        return warn(f"{text} Install it, or set WENBAN_AUTO_TRAIN=off.") if settings.AUTO_TRAIN else ok(text)
    for name in TRAINING_PATHS:
        if (path := Path(getattr(settings, name))).is_absolute() and not path.exists():
            return fail(f"WENBAN_{name}: {path} does not exist.")
    return ok(f"encoder {settings.ENCODER}")
