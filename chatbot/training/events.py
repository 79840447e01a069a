"""What the parts that train an event extractor share."""

import logging
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from chatbot.training.jobs import TrainingError
from nlp.events.cec import EventFileError, read_cec
from nlp.events.event import Sentence
from nlp.neural.errors import EncoderUnavailableError

log = logging.getLogger(__name__)


def corpus_sentences() -> list[Sentence]:
    try:
        documents = read_cec(Path(path).read_bytes()) if (path := settings.EVENT_CORPUS) else []
    except (OSError, EventFileError) as error:
        raise TrainingError(f"WENBAN_EVENT_CORPUS: {error}") from error
    return [sentence for document in documents for sentence in document.sentences]


def train_extractor(sentences: list[Sentence], folder: Path, progress: Callable[[float], object]) -> str:
    """Returns the encoder that it has. An office with none at hand still gets a model."""
    from nlp.events.making import make_extractor

    try:
        make_extractor(sentences, settings.ENCODER, folder, progress)
    except EncoderUnavailableError as error:
        log.warning("%s\nThe extractor is trained without it. WENBAN_ENCODER may name a folder.", error)
        make_extractor(sentences, "", folder, progress)
        return ""
    return settings.ENCODER
