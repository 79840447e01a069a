"""What the filter (FLTR), pre-training (PRE) and the encoder each earn, on short training runs.

The arguments name the encoders to compare.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.comment_baselines import nn_rc, tf_idf
from benchmarks.common import letters, show
from nlp.comments.auc import answer_scores, auc_of, retriever_auc
from nlp.comments.fitting import Recipe
from nlp.comments.index import CommentIndex
from nlp.comments.lessons import entries_of, make_lessons, with_full_replies
from nlp.comments.making import make_retriever
from nlp.comments.retriever import Retriever

ENCODERS = ["google-bert/bert-base-chinese", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"]
SHORT = Recipe(letters=400, pretraining_letters=250)
# Reading a hundred comments a letter is slow, so that is tried on every tenth.
WIDE, EVERY = 100, 10


def main() -> None:
    train, other, dev = letters("train"), letters("other_region"), with_full_replies(letters("dev"))
    first, *others = sys.argv[1:] or ENCODERS
    for encoder, pre in [(first, False), (first, True), *((name, False) for name in others)]:
        with TemporaryDirectory() as folder:
            make_retriever(encoder, train, other if pre else [], SHORT, Path(folder), str)
            retriever = Retriever(Path(folder))
        index = CommentIndex.build(entries_of(train), retriever)
        lessons, suffix = make_lessons(index, dev), " + PRE" * pre
        show(f"RC + FLTR{suffix}, {encoder}", retriever_auc(retriever, lessons))
        if encoder != first:
            continue
        power, support = retriever.settings["filter_power"], retriever.settings["support"]
        shares = [(weights := lesson.candidates.weights**power) / weights.sum() for lesson in lessons]
        scores = (answer_scores(*pair, support) for pair in zip(lessons, shares, strict=True))
        show(f"FLTR{suffix}, no encoder", auc_of(lessons, scores))
        show(f"NN-RC{suffix}", nn_rc(index, train, dev, lessons, top=0))
        show(f"NN-RC + FLTR{suffix}", nn_rc(index, train, dev, lessons, top=10))
        if not pre:
            show("TF-IDF", tf_idf(index, dev, lessons))
            wide = make_lessons(index, dev, count=WIDE)
            show("RC on 10 comments, every tenth letter", retriever_auc(retriever, lessons[::EVERY]))
            show(f"RC on {WIDE} comments, every tenth letter", retriever_auc(retriever, wide[::EVERY]))


if __name__ == "__main__":
    main()
