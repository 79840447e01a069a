"""Entity alignment on DBLP-ACM and Amazon-Google: python -m benchmarks.alignment [--test] [--encoder NAME]

Classifiers fit on the training pairs. The validation pairs choose each threshold, and whether the
pipeline matches one to one. Without --test, the test pairs are not read. Ids only look records up.
"""

import argparse
import csv
from functools import cache, partial

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import f1_score, precision_recall_curve, precision_score, recall_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.common import DATA, show
from nlp.fusion import similarity
from nlp.fusion.alignment import Aligner, Record, unrivalled
from nlp.fusion.classifier import LogisticRegression

CLASSIFIERS = {
    "SVM": lambda: make_pipeline(StandardScaler(), CalibratedClassifierCV(LinearSVC(), ensemble=False)),
    "tree": partial(DecisionTreeClassifier, min_samples_leaf=20, random_state=0),
    "logistic": LogisticRegression,
    "Bayes": GaussianNB,
    "boosting": partial(HistGradientBoostingClassifier, max_depth=4, random_state=0),
}
SINGLE = (similarity.lcs, similarity.edit_distance, similarity.simhash, similarity.embedding)


class Dataset:
    def __init__(self, name: str, test: bool) -> None:
        self.folder = DATA / "extraction" / name
        left, right = self._read("tableA"), self._read("tableB")
        self.known = len(left)
        left_place = {line.pop("id"): place for place, line in enumerate(left)}
        right_place = {line.pop("id"): place for place, line in enumerate(right, self.known)}
        self.records = [Record(line.pop("title"), line) for line in left + right]
        self.columns = list(self.records[0].attributes)
        names = ["train", "valid", "test"] if test else ["train", "valid"]
        lines = [(name, line) for name in names for line in self._read(name)]
        self.pairs = np.array([(right_place[p["rtable_id"]], left_place[p["ltable_id"]]) for _, p in lines])
        self.same = np.array([line["label"] == "1" for _, line in lines])
        split = np.array([name for name, _ in lines])
        self.train, self.valid, self.scored = split == "train", split == "valid", split == names[-1]

    def _read(self, name: str) -> list[dict[str, str]]:
        with (self.folder / f"{name}.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def threshold(self, scores: np.ndarray) -> tuple[float, float]:
        """The best F1 on the validation pairs, and where it is reached."""
        precision, recall, thresholds = precision_recall_curve(self.same[self.valid], scores[self.valid])
        f1 = (2 * precision * recall / np.maximum(precision + recall, 1e-9))[:-1]
        return f1.max(), thresholds[f1.argmax()]

    def percent(self, metric, scores: np.ndarray) -> float:
        found = scores[self.scored] >= self.threshold(scores)[1]
        return round(100 * metric(self.same[self.scored], found), 1)


def encoder_measure(name: str) -> similarity.Measure:
    """The paper's BERT embedding, to see what the product loses by downloading nothing."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name)
    vectors_of = cache(lambda texts: model.encode(texts.texts, normalize_embeddings=True))
    return lambda texts, ones, others: (vectors_of(texts)[ones] * vectors_of(texts)[others]).sum(axis=1)


def table(data: Dataset, encoder: str | None) -> None:
    """As in the paper, one measure gives two features: the names' and the mean of the other attributes'."""
    aligners = {measure.__name__: Aligner(measures=[measure]) for measure in SINGLE}
    if encoder:
        aligners["encoder"] = Aligner(measures=[encoder_measure(encoder)])
    aligners["those four"] = Aligner(measures=SINGLE)
    aligners["all measures, attributes apart"] = Aligner(data.columns)
    for name, aligner in aligners.items():
        features, row = aligner.compare(data.records, data.pairs), {}
        for title, make in CLASSIFIERS.items():
            fitted = make().fit(features[data.train], data.same[data.train])
            row[title] = data.percent(f1_score, fitted.predict_proba(features)[:, 1])
        show(name, row)


def pipeline(data: Dataset) -> None:
    """The product's aligner on whole tables. A pair that blocking misses counts as judged different."""
    aligner = Aligner(data.columns).fit(data.records, data.pairs[data.train], data.same[data.train])
    matches = aligner.match(data.records, data.known)
    tried = {}
    for name, kept in ("every match", matches), ("one to one", unrivalled(matches)):
        score_of = {(one, other): score for one, other, score in kept}
        tried[name] = np.array([score_of.get((one, other), 0) for one, other in data.pairs.tolist()])
    blocked = np.mean(tried["every match"][data.scored & data.same] > 0)
    show("blocking", {"pairs": len(matches), "recall": round(100 * blocked, 1)})
    chosen = max(tried, key=lambda name: data.threshold(tried[name])[0])
    metrics = {"precision": precision_score, "recall": recall_score, "F1": f1_score}
    for name, scores in tried.items():
        figures = {title: data.percent(metric, scores) for title, metric in metrics.items()}
        show(f"pipeline: {name}{' (chosen)' * (name == chosen)}", figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="score the test pairs, not the validation pairs")
    parser.add_argument("--encoder", help="adds a row for this sentence-transformers model")
    options = parser.parse_args()
    for name in ("dblp_acm", "amazon_google"):
        print(f"{name}: F1 on the {'test' if options.test else 'validation'} pairs")
        data = Dataset(name, options.test)
        table(data, options.encoder)
        pipeline(data)


if __name__ == "__main__":
    main()
