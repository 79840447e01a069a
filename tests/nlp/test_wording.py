import random

import numpy as np

from nlp.matching.wording import TextIndex

WORDS = ["护照", "丢失", "补领", "户口", "迁入", "新生儿", "落户", "居住证", "续期", "改名"]


def test_an_index_that_follows_another_scores_like_a_new_one():
    chance, index = random.Random(0), None
    for _ in range(50):
        texts = ["".join(chance.sample(WORDS, chance.randint(0, 2))) for _ in range(chance.randint(0, 6))]
        index, fresh = TextIndex(texts, index), TextIndex(texts)
        for question in [*texts, "".join(chance.sample(WORDS, 3))]:
            np.testing.assert_allclose(index.similarities(question), fresh.similarities(question), atol=1e-5)


def test_a_word_that_only_a_removed_text_had_counts_against_a_match():
    index = TextIndex(["丢失补领"], TextIndex(["丢失补领", "护照"]))
    assert index.similarities("护照丢失补领")[0] < 0.9 < index.similarities("丢失补领")[0]
