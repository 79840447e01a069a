"""Trained models' files and versions, for every part."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.db import transaction

from chatbot import files
from chatbot.training.models import ModelVersion, Provenance

KEEP_VERSIONS = 4

log = logging.getLogger(__name__)


def _name(version: ModelVersion, file: str) -> str:
    return f"models/{version.folder}/{file}"


def save_model(part: str, folder: Path, learnt_from: Iterable[str] = (), **fields: Any) -> ModelVersion:
    """Files first and the record last, so that a killed run leaves no version behind."""
    version = ModelVersion(part=part, **fields)
    version.files = sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )
    for file in version.files:
        files.store(_name(version, file), folder / file)
    with transaction.atomic():
        version.save()
        Provenance.objects.create(version=version, keys=sorted(learnt_from))
    return version


def model_folder(version: ModelVersion) -> Path:
    """Raises where a file is missing or damaged."""
    paths = [files.fetch(_name(version, file)) for file in version.files]
    return paths[0].parents[version.files[0].count("/")]


def damaged_files(version: ModelVersion) -> list[str]:
    return [file for file in version.files if not files.is_whole(_name(version, file))]


def mark_unusable(version: ModelVersion, error: Exception) -> None:
    log.error("Model %s cannot be served: %s. Run `wenban train` to replace it.", version, error)
    ModelVersion.objects.filter(pk=version.pk).update(problem=str(error))


def prune_models(live: ModelVersion) -> None:
    older = ModelVersion.objects.filter(part=live.part).exclude(pk=live.pk).order_by("-pk")
    for version in older[KEEP_VERSIONS - 1 :]:
        delete_model(version)


@transaction.atomic
def delete_model(version: ModelVersion) -> None:
    """Where a file cannot be removed, the record stays, so that it is tried again."""
    version.delete()
    for file in version.files:
        files.remove(_name(version, file))
