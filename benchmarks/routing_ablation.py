"""What each part of routing adds: `python -m benchmarks.routing_ablation`.

Duty texts are the model-written samples together with another district's real lists of services.
"""

import json
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import DATA, enter, show, trained_home
from benchmarks.routing import DEV
from nlp.events.extractor import Extractor
from nlp.routing.advice import Adviser
from nlp.routing.duties import Duties
from nlp.routing.evaluation import RoutedLetter, evaluate_adviser, read_routed_letters
from nlp.routing.evidence import GRAPH_CLUES
from nlp.routing.fitting import fit_network, logits_of
from nlp.routing.history import LATEST, History, Lesson, lessons_before
from nlp.routing.making import VARIANTS, duty_meanings, make_router
from nlp.routing.reading import read_request
from nlp.routing.requests import Example
from nlp.routing.router import Router
from nlp.routing.samples import sample_duties
from nlp.routing.scoring import judge

HITS = "hits_at_1", "hits_at_3"
NEW = "民政局", "教育局", "城管局"
SERVICES_OF = {
    "公安局": "区公安分局",
    "人社局": "区人社局",
    "建设局": "区住建局",
    "交通局": "区交通运输局",
    "国土房产局": "区自然资源和规划局",
    "卫健局": "区卫健局",
    "教育局": "区教科体局",
    "商务局": "区商务局",
    "民政局": "区民政局",
    "市场监管局": "区市监局",
    "城管局": "区综合执法局",
    "财政局": "区财政局",
    "文旅局": "区文广旅局",
}


def duty_texts(names: dict[int, str]) -> dict[int, str]:
    lines = map(json.loads, (DATA / "letters" / "department_services.jsonl").read_bytes().splitlines())
    services = {line["department"]: line["text"] for line in lines}
    texts = {
        number: f"{sample_duties().get(name, '')}\n{services.get(SERVICES_OF.get(name), '')}".strip()
        for number, name in names.items()
    }
    return {number: text for number, text in texts.items() if text}


def ablate(
    history: History, extractor: Extractor, dev: Sequence[RoutedLetter], names: dict[int, str]
) -> None:
    places = {names[number]: place for place, number in enumerate(history.departments.ids)}
    read = [read_request(extractor, letter.request) for letter in dev]
    truth = np.array([places[letter.department] for letter in dev])
    whole = {unseen: history.sources(unseen) for unseen in range(1, LATEST + 2)}
    meanings = duty_meanings(history, extractor)
    for kept in (1, 0.8, 0.5, 0.3):
        thinned = {
            at: each._replace(graph=history.graph(each.memory.past, kept)) for at, each in whole.items()
        }
        lessons = dict(pair for unseen, each in thinned.items() for pair in history.lessons(each, unseen))
        lessons[LATEST + 1, LATEST + 1] = Lesson(history.evidence(thinned[LATEST + 1], read), truth)
        for split, stretch in (("latest", LATEST), ("dev", LATEST + 1)):
            earlier, (evidence, true) = lessons_before(stretch, lessons), lessons[stretch, stretch]
            for name in VARIANTS if kept == 1 else ["full"]:
                network = fit_network(VARIANTS[name], *earlier, meanings)
                show(f"{split}: {name}, {kept:.0%} of edges", judge(logits_of(network, evidence), true))
            alone = evidence["clues"][..., GRAPH_CLUES].sum(-1)
            show(f"{split}: PageRank alone, {kept:.0%} of edges", judge(alone, true))


def before_training(names: dict[int, str], latest: Sequence[Example], dev: Sequence[RoutedLetter]) -> None:
    duties, none = Duties(duty_texts(names)), Duties({})
    setups = {"duty texts": (duties, []), "similar letters": (none, latest), "both": (duties, latest)}
    for name, (its, examples) in setups.items():
        figures = evaluate_adviser(Adviser(None, names, its, examples), dev)
        show(f"dev, no model: {name}", {key: figures[key] for key in HITS})


def new_departments(
    history: History, folder: Path, dev: Sequence[RoutedLetter], names: dict[int, str]
) -> None:
    """`history` lacks every example of NEW, which get their duty texts only after training."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch) / "model")
        make_router(history, Extractor(folder), copy, lambda share: None)
        adviser = Adviser(Router(copy), names, Duties(duty_texts(names)), [])
        figures = evaluate_adviser(adviser, [letter for letter in dev if letter.department in NEW])
    show("dev: departments with only a duty text", {key: figures[key] for key in ("letters", *HITS)})


def main() -> None:
    enter(trained_home("routing"))
    from chatbot.desk.routing import examples
    from chatbot.desk.routing.advising import LIVE_EXAMPLES, ROUTER
    from chatbot.desk.routing.training import MOST_EXAMPLES

    names, latest = examples.department_names(), examples.latest_examples(MOST_EXAMPLES)
    dev = read_routed_letters(DEV.read_bytes())
    before_training(names, latest[-LIVE_EXAMPLES:], dev)
    folder, unassigned = ROUTER.current().folder, list(examples.unassigned_letters(MOST_EXAMPLES).values())
    extractor = Extractor(folder)
    letters = [read_request(extractor, example.request) for example in latest]
    ablate(History(latest, letters, unassigned, names, duty_texts(names)), extractor, dev, names)
    known = [pair for pair in zip(latest, letters, strict=True) if names[pair[0].department] not in NEW]
    new_departments(History(*zip(*known, strict=True), unassigned, names, {}), folder, dev, names)


if __name__ == "__main__":
    main()
