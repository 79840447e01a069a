"""A whole training run: try each variant on the latest letters, calibrate the best, and write its files."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from nlp.events.extractor import Extractor
from nlp.neural.export import export_network
from nlp.routing.fitting import fit_network, logits_of
from nlp.routing.history import CUTS, History, Stretch, join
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
REPLAY_SHARE = 0.5


def duty_meanings(history: History, extractor: Extractor) -> np.ndarray:
    return history.duty_meanings(lambda text: extractor.read(text[:DUTY_CHARACTERS]).meaning)


def make_router(
    history: History, extractor: Extractor, folder: Path, progress: Callable[[float], object]
) -> dict[str, Any]:
    """`folder` already holds the extractor. Returns how each variant did on the latest letters."""
    stretches = []
    for memory, letters, truth in history.replay():
        stretches.append(Stretch(history.evidence(memory, letters), truth))
        progress(REPLAY_SHARE * len(stretches) / len(CUTS))
    earlier, latest = join(stretches[:-1]), stretches[-1]
    # A ticket says less than a letter, and needs thresholds of its own.
    as_tickets = history.evidence(memory, [read._replace(board="", title="") for read in letters])

    meanings, has_duties = duty_meanings(history, extractor), any(history.departments.duty_texts)
    networks, tried = {}, {}
    for name, variant in VARIANTS.items():
        if has_duties or not (variant.duties and variant.gate):
            networks[name] = fit_network(variant, *earlier, meanings)
            tried[name] = judge(logits_of(networks[name], latest.evidence), latest.truth)
            progress(REPLAY_SHARE + (1 - REPLAY_SHARE) * len(tried) / (len(VARIANTS) + 2))
    # Log loss tells variants apart on a few hundred letters, where Hits@1 would toss a coin.
    best = min(tried, key=lambda name: tried[name]["log_loss"])
    logits = {
        "letters": logits_of(networks[best], latest.evidence),
        "tickets": logits_of(networks[best], as_tickets),
    }
    calibrations = {kind: calibrate(its, latest.truth) for kind, its in logits.items()}

    network = fit_network(VARIANTS[best], *join(stretches), meanings)
    samples = [{name: array[at : at + 1] for name, array in latest.evidence.items()} for at in range(4)]
    export_network(network, samples, folder / NETWORK_FILE, int8=False)
    np.save(folder / SOLVED_FILE, history.memory().solved)
    history.past.save(folder)
    history.space.save(folder)
    departments = history.departments
    settings = {"departments": [departments.ids, departments.names, departments.duty_texts], **calibrations}
    (folder / SETTINGS_FILE).write_text(json.dumps(settings))
    thresholds = {str(each): its.share for each, its in calibrations["tickets"].thresholds.items()}
    return {
        "examples": len(history.past),
        "variant": best,
        "variants": tried,
        "tickets": judge(logits["tickets"], latest.truth) | {"automatic": thresholds},
    }
