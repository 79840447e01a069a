"""A whole training run: try each variant on the latest letters, calibrate the best, and write its files."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from nlp.events.extractor import Extractor
from nlp.neural.export import export_network
from nlp.routing.fitting import fit_network, logits_of
from nlp.routing.history import LATEST, History, Lessons, lessons_before
from nlp.routing.network import Variant
from nlp.routing.router import NETWORK_FILE, SETTINGS_FILE, SOLVED_FILE
from nlp.routing.scoring import calibrate, judge

VARIANTS = {
    "full": Variant(graph=True, duties=True),
    "without_duties": Variant(graph=True, duties=False),
    "without_graph": Variant(graph=False, duties=True),
    "without_both": Variant(graph=False, duties=False),
    "clues_alone": Variant(graph=True, duties=True, gate=False),
}
DUTY_CHARACTERS = 600
REPLAY_SHARE = 0.6
# Two stretches, since one calm one would promise too much.
CALIBRATING = (LATEST - 1, LATEST)


def duty_meanings(history: History, extractor: Extractor) -> np.ndarray:
    texts = history.departments.duty_texts
    return history.space.project([extractor.read(text[:DUTY_CHARACTERS]).meaning for text in texts])


def make_router(
    history: History, extractor: Extractor, folder: Path, progress: Callable[[float], object]
) -> dict[str, Any]:
    """`folder` already holds the extractor. Returns how each variant did on the latest letters."""
    lessons: Lessons = {}
    as_tickets: Lessons = {}
    for unseen in range(1, LATEST + 1):
        sources = history.sources(unseen)
        lessons.update(history.lessons(sources, unseen))
        if unseen in CALIBRATING:
            # A ticket says less than a letter, and needs thresholds of its own.
            as_tickets[unseen, unseen] = history.lesson(sources, unseen, as_tickets=True)
        progress(REPLAY_SHARE * unseen / LATEST)

    meanings, has_duties = duty_meanings(history, extractor), any(history.departments.duty_texts)
    earlier, latest, tried = lessons_before(LATEST, lessons), lessons[LATEST, LATEST], {}
    for name, variant in VARIANTS.items():
        if has_duties or not (variant.duties and variant.gate):
            tried[name] = judge(
                logits_of(fit_network(variant, *earlier, meanings), latest.evidence), latest.truth
            )
            progress(REPLAY_SHARE + (1 - REPLAY_SHARE) * len(tried) / (len(VARIANTS) + 3))
    # Log loss tells variants apart on a few hundred letters, where Hits@1 would toss a coin.
    best = min(tried, key=lambda name: tried[name]["log_loss"])

    networks = {
        stretch: fit_network(VARIANTS[best], *lessons_before(stretch, lessons), meanings)
        for stretch in (*CALIBRATING, LATEST + 1)
    }
    truth = np.concatenate([lessons[each, each].truth for each in CALIBRATING])
    logits = {
        kind: np.concatenate([logits_of(networks[each], its[each, each].evidence) for each in CALIBRATING])
        for kind, its in (("letters", lessons), ("tickets", as_tickets))
    }
    calibrations = {kind: calibrate(its, truth) for kind, its in logits.items()}

    samples = [{name: array[at : at + 1] for name, array in latest.evidence.items()} for at in range(4)]
    export_network(networks[LATEST + 1], samples, folder / NETWORK_FILE, int8=False)
    _save(history, calibrations, folder)
    shares = {str(each): its.share for each, its in calibrations["tickets"].thresholds.items()}
    tickets = judge(logits["tickets"], truth) | {"automatic": shares}
    return {"examples": len(history.past), "variant": best, "variants": tried, "tickets": tickets}


def _save(history: History, calibrations: dict[str, Any], folder: Path) -> None:
    departments, memory, mentions, _ = history.sources()
    np.save(folder / SOLVED_FILE, memory.solved)
    for part in (history.past, history.space, mentions):
        part.save(folder)
    settings = {"departments": [departments.ids, departments.names, departments.duty_texts], **calibrations}
    (folder / SETTINGS_FILE).write_text(json.dumps(settings))
