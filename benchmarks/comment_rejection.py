"""Fits the rejection model's weights on model-labelled pairs of training letters.

The latest letters ask, and the earlier ones reply. An argument names a retriever that was trained on those.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.common import OWN_DATA, letters, show
from nlp.comments import rejection
from nlp.comments.filtering import Entry
from nlp.comments.fitting import Recipe
from nlp.comments.index import CommentIndex
from nlp.comments.making import make_retriever
from nlp.comments.retriever import Retriever
from nlp.comments.standing import stands_alone
from nlp.letters import Letter

ASKING = 1300


def load(earlier: list[Letter]) -> Retriever:
    if sys.argv[1:]:
        return Retriever(Path(sys.argv[1]))
    with TemporaryDirectory() as folder:
        make_retriever("google-bert/bert-base-chinese", earlier, [], Recipe(), Path(folder), str)
        return Retriever(Path(folder))


def main() -> None:
    by_line = dict(enumerate(letters("train"), 1))
    earlier = sorted(by_line, key=lambda line: by_line[line].date)[:-ASKING]
    retriever = load([by_line[line] for line in earlier])
    entries = [Entry(line, by_line[line].question, by_line[line].reply) for line in earlier]
    index = CommentIndex.build([entry for entry in entries if stands_alone(entry.reply)], retriever)
    labels: dict[tuple[int, str], dict[int, int]] = defaultdict(dict)
    for row in csv.DictReader((OWN_DATA / "helpful_train.csv").read_text().splitlines()):
        labels[int(row["letter"]), row["asked"]][int(row["reply"])] = int(row["helps"])

    rows, helps, groups = [], [], []
    for (line, asked), judged in labels.items():
        candidates = index.candidates(getattr(by_line[line], asked))
        found = rejection.reading_evidence(*retriever.read(candidates))
        found |= rejection.wording_evidence(retriever.terms, candidates)
        for comment, row in zip(candidates.comments, np.column_stack(list(found.values())), strict=True):
            if comment.entry.key in judged:
                rows.append(row)
                helps.append(judged[comment.entry.key])
                groups.append(line)

    model = LogisticRegression(C=7, max_iter=1000)
    features, helped, lines = np.array(rows)[:, :-1], np.array(helps), np.array(groups)
    chances = cross_val_predict(
        model, features, helped, groups=lines, cv=GroupKFold(), method="predict_proba"
    )
    best = np.array([max(np.flatnonzero(lines == line), key=chances[:, 1].item) for line in set(groups)])
    for floor in (0.5, 0.6, 0.7, 0.75, 0.8):
        shown = helped[best[chances[best, 1] >= floor]]
        figures = {"shown %": round(100 * len(shown) / ASKING, 1), "helps %": round(100 * shown.mean(), 1)}
        show(f"cross-validated on {len(rows)} pairs, from {floor}", figures)
    model.fit(features, helped)
    print(dict(zip(found, np.append(model.coef_, model.intercept_).round(2).tolist(), strict=True)))


if __name__ == "__main__":
    main()
