import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.neural.tuning import Tuning
from nlp.tagging.making import make_tagger
from nlp.tagging.pieces import windows
from nlp.tagging.scoring import set_scores
from nlp.tagging.spans import Span, Tagged, to_spans, to_tags, viterbi
from nlp.tagging.tagger import Tagger


def test_tags_keep_neighbours_apart_and_the_longer_of_two_that_overlap():
    spans = [Span(0, 2, "a"), Span(2, 3, "a"), Span(4, 5, "a"), Span(4, 7, "b")]
    assert to_spans(to_tags(8, spans, "ab"), "ab") == [*spans[:2], spans[3]]


def test_viterbi_finds_the_best_of_all_paths():
    chance = np.random.default_rng(0)
    emissions, steps, (first, last) = (chance.normal(size=(rows, 3)) for rows in (5, 3, 2))

    def score(path):
        return (
            first[path[0]]
            + emissions[range(5), path].sum()
            + steps[path[:-1], path[1:]].sum()
            + last[path[-1]]
        )

    assert tuple(viterbi(emissions, first, steps, last)) == max(product(range(3), repeat=5), key=score)


@settings(derandomize=True, max_examples=50)
@given(st.text("证。\n a", max_size=40))
def test_windows_cover_a_text_once(text):
    parts = [text[start:end] for start, end in windows(text, 7)]
    assert "".join(parts) == text
    assert all(0 < len(part) <= 7 for part in parts)


def test_scores_count_over_all_texts():
    assert set_scores([("ab", "a"), ("", "cd")]) == pytest.approx({"precision": 50, "recall": 33.3, "f1": 40})


def test_the_exported_tagger_finds_what_it_learnt_in_a_text_of_any_length(tiny_encoder, tmp_path):
    chance, things = random.Random(0), {"身份证": "paper", "派出所": "office"}

    def example():
        before, thing = "请带到去"[: chance.randrange(4)], chance.choice(list(things))
        return Tagged(f"{before}{thing}办理。", [Span(len(before), len(before) + 3, things[thing])])

    tuning = Tuning(epochs=3, learning_rate=3e-3, batch_size=8)
    make_tagger(tiny_encoder, [example() for _ in range(200)], tuning, tmp_path, str)
    tagger = Tagger(tmp_path)
    assert tagger.tag("请带派出所办理。") == [Span(2, 5, "office")]
    assert tagger.tag("") == []
    assert tagger.tag("办理。" * 83 + "请带身份证办理。")[-1] == Span(251, 254, "paper")
