"""The newest model of a part, kept loaded in each process. Understanding follows the pointer instead."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar
from uuid import UUID

from chatbot.files import is_passing_fault
from chatbot.polling import Poll
from chatbot.training.model_store import mark_unusable, model_folder, prune_models, save_model
from chatbot.training.models import ModelVersion

Model = TypeVar("Model")

log = logging.getLogger(__name__)


class Served(Generic[Model]):
    def __init__(self, part: str, load: Callable[[Path], Model]) -> None:
        self._part, self._load = part, load
        self._poll = Poll(self._refresh)
        self._folder: UUID | None = None
        self._model: Model | None = None

    def current(self) -> Model | None:
        """None until one is trained. While one thread loads a new one, the others go on with the old."""
        self._poll.run_if_due()
        return self._model

    def replace(self, folder: Path, **fields: Any) -> ModelVersion:
        """Store a trained model, and serve it from now on."""
        version = save_model(self._part, folder, **fields)
        self.forget()
        prune_models(version)
        return version

    def forget(self) -> None:
        """Let this process see a model that it has just saved, without the usual wait."""
        self._poll.reset()

    def holds_deleted(self) -> bool:
        return self._folder is not None and not ModelVersion.objects.filter(folder=self._folder).exists()

    def _refresh(self) -> None:
        for version in ModelVersion.objects.filter(part=self._part, problem="").order_by("-pk"):
            try:
                if version.folder != self._folder:
                    self._model, self._folder = self._load(model_folder(version)), version.folder
                return
            except Exception as error:  # a damaged model gives way to the one before it
                if is_passing_fault(error):
                    log.warning("Model %s cannot be loaded yet: %s", version, error)
                    return
                mark_unusable(version, error)
        self._model = self._folder = None
