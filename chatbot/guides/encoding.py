"""The live model's encoder, and the vectors that it gives a release's names and labels."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from django.conf import settings

from chatbot import files, progress
from chatbot.guides.derived import derive
from chatbot.training.model_store import model_folder
from chatbot.training.models import ModelVersion
from nlp.matching.matcher import Encode
from nlp.matching.reading import check_encoder
from nlp.matching.vectors import VectorCache
from nlp.neural.encoder import Encoder
from nlp.neural.folder import MODEL_FILE
from nlp.neural.runtime import PACKED_FILE, PACKING, SharedRuntime, pack

TEXTS_A_TASK = 32
MOST_THREADS = 4

_encoders: WeakValueDictionary[object, Encoder] = WeakValueDictionary()

log = logging.getLogger(__name__)


class UnusableModelError(Exception):
    pass


def encoder_for(model: ModelVersion) -> Encoder:
    """Releases share a model's one session, so that a publish does not double the memory."""
    if (encoder := _encoders.get(model.folder)) is None:
        try:
            folder = model_folder(model)
            runtime = SharedRuntime(_packed(folder / MODEL_FILE))
            encoder = _encoders[model.folder] = check_encoder(Encoder(folder, runtime))
        except Exception as error:  # ONNX Runtime's errors share no base class
            if files.is_passing_fault(error):
                raise
            raise UnusableModelError(str(error)) from error
    return encoder


def _packed(network: Path) -> Path:
    """Or else the network as it is. Packing only saves memory, and may fail for a sound model."""
    try:
        return files.derive_for_host(network, PACKING, partial(pack, network)) / PACKED_FILE
    except Exception as error:
        log.warning("The model could not be packed, and takes more memory: %s", error)
        return network


def encode_with(model: ModelVersion, texts: list[str]) -> Encode:
    """The vectors of `texts` are kept in a file. Others are encoded when first asked for."""
    encoder = encoder_for(model)
    latest = settings.HOME / "cache" / f"vectors-{model.folder}"

    def write(path: Path) -> None:
        known = VectorCache.load(latest) if latest.exists() else VectorCache()
        _encode_all(known, texts, encoder)
        known.save(path)
        latest.unlink(missing_ok=True)
        latest.hardlink_to(path)

    return partial(VectorCache.load(derive("vectors", [model.folder, texts], write)).encode, encoder=encoder)


def _encode_all(known: VectorCache, texts: list[str], encoder: Encoder) -> None:
    """A name is too short to keep several cores busy, so each core takes names of its own."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
    try:
        parts = (texts[start : start + TEXTS_A_TASK] for start in range(0, len(texts), TEXTS_A_TASK))
        for task in progress.tracked("vectors", [pool.submit(known.encode, part, encoder) for part in parts]):
            task.result()
    finally:
        pool.shutdown(cancel_futures=True)
