"""Semantic-role phrasing through LTP. This module runs only in a process of its own, as it needs torch."""

import multiprocessing
import os
import threading
from functools import cache
from pathlib import Path
from typing import Any

# Who does what, to what, where and whither. Times, reasons and asides are the story.
KEPT_ROLES = ("A0", "A1", "A2", "ARGM-TPC", "ARGM-ADV", "ARGM-LOC", "ARGM-DIR", "ARGM-BNF")

_known_words: set[str] = set()


def follow_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


@cache
def load_ltp(model: str) -> Any:
    import torch
    from huggingface_hub import snapshot_download
    from ltp import LTP

    torch.set_num_threads(1)
    # LTP's own download, and the tokenizer method that it calls, are gone from transformers 5.
    ltp = LTP(model if Path(model, "config.json").is_file() else snapshot_download(model))
    ltp.tokenizer.batch_encode_plus = ltp.tokenizer.__call__
    return ltp


def learn_words(model: str, words: list[str]) -> None:
    """The guide's terms, so that LTP does not cut them apart."""
    ltp = load_ltp(model)
    if new := sorted(set(words) - _known_words):
        ltp.add_words(new, freq=2)
        _known_words.update(new)


def role_phrases(model: str, text: str) -> str:
    parsed = load_ltp(model).pipeline([text], tasks=["cws", "srl"])
    return join_roles(parsed.cws[0], parsed.srl[0])


def join_roles(words: list[str], frames: list[dict[str, Any]]) -> str:
    """Each predicate with its kept arguments, in the order of the text, and no word twice."""
    kept: set[int] = set()
    for frame in frames:
        spans = [range(start, end + 1) for role, _, start, end in frame["arguments"] if role in KEPT_ROLES]
        if spans:
            kept.update([frame["index"]], *spans)
    return "".join(
        word if place - 1 in kept else f",{word}" for place, word in enumerate(words) if place in kept
    ).lstrip(",")
