"""Trains and evaluates the routing model."""

from pathlib import Path
from typing import Any

from chatbot import files
from chatbot.desk.routing import examples
from chatbot.desk.routing.advising import ROUTER, adviser
from chatbot.desk.routing.event_graph import event_graph
from chatbot.progress import tracked
from chatbot.training.events import corpus_sentences, train_extractor
from chatbot.training.jobs import TrainingError, require_train_extra
from nlp.events.extractor import Extractor
from nlp.events.written import with_run_ons, written_sentences
from nlp.progress import Progress, part_of
from nlp.routing.evaluation import evaluate_adviser, read_routed_letters
from nlp.routing.history import History
from nlp.routing.reading import read_request

# With fewer, the latest sixth is too few to choose or calibrate by.
FEWEST_EXAMPLES = 200
# Solving takes memory by the square of this: about 2 GB.
MOST_EXAMPLES = 7000
# Where each stage of a run ends.
EXTRACTOR_SHARE, READING_SHARE = 0.25, 0.8


def has_data() -> bool:
    latest = examples.latest_examples(MOST_EXAMPLES)
    return len(latest) >= FEWEST_EXAMPLES and len({example.department for example in latest}) > 1


def evaluate(data: bytes) -> dict[str, Any]:
    letters = read_routed_letters(data)
    if not examples.has_departments():
        raise TrainingError("There is nothing to route to. Run `wenban import_letters FILE` first.")
    return evaluate_adviser(adviser(), tracked("letters", letters))


def train(progress: Progress) -> str:
    if not has_data():
        raise TrainingError(
            f"Too few examples: routing takes {FEWEST_EXAMPLES} letters or tickets that have a department, "
            "of two departments or more. Add some with `wenban import_letters FILE`."
        )
    sentences = with_run_ons(written_sentences()) + corpus_sentences()
    require_train_extra()
    from nlp.routing.making import make_router

    latest = examples.with_replies(examples.latest_examples(MOST_EXAMPLES))
    names, duties = examples.department_names(), examples.duty_texts()
    # A department may have been deleted between the two queries.
    latest = [example for example in latest if example.department in names]
    unassigned = examples.unassigned_letters(MOST_EXAMPLES)

    with files.scratch_folder() as scratch:
        folder = Path(scratch)
        encoder = train_extractor(sentences, folder, part_of(progress, 0, EXTRACTOR_SHARE))
        extractor, letters = Extractor(folder), []
        for example in latest:
            letters.append(read_request(extractor, example.request))
            part_of(progress, EXTRACTOR_SHARE, READING_SHARE)(len(letters) / len(latest))
        history = History(latest, letters, list(unassigned.values()), names, duties)
        figures = make_router(history, extractor, folder, part_of(progress, READING_SHARE, 1))
        progress(1)
        keys = [*(example.key for example in latest), *unassigned]
        model = ROUTER.replace(folder, learnt_from=keys, encoder=encoder, figures=figures)
    if router := ROUTER.current():
        event_graph(router)  # built now, so that no page has to
    best = figures["variants"][figures["variant"]]
    made = figures["variant"] + ("" if encoder else ", no pretrained encoder")
    return (
        f"{model} is ready: on the latest {best['letters']} examples, held out, Hits@1 {best['hits_at_1']} "
        f"and Hits@3 {best['hits_at_3']} ({made})."
    )
