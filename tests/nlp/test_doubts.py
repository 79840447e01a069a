from dataclasses import replace

import numpy as np
import pytest

from nlp.matching.decision import ANSWER_AT
from nlp.matching.doubts import doubted
from nlp.matching.reading import Reading

LETTER = "我去年大学毕业,现在在一家公司上班,想把户口迁过来挂在舅舅家,请问要带哪些材料"


def heard(text, neural=True):
    return Reading(text, np.ones(1), np.ones(1), np.ones(1) if neural else None)


def test_a_letter_needs_more_until_the_office_has_taught_the_model():
    assert doubted(0.96, heard(LETTER), labels=0) < ANSWER_AT < doubted(0.96, heard(LETTER), labels=1000)
    assert doubted(0.999, heard(LETTER), labels=0) > ANSWER_AT


@pytest.mark.parametrize(
    "reading", [heard("毕业生落户要什么材料"), heard("出生日期有误怎么更正"), heard(LETTER, neural=False)]
)
def test_short_questions_and_the_starter_are_taken_as_they_are(reading):
    assert doubted(0.96, reading, labels=0) == pytest.approx(0.96)


def test_trouble_in_a_letter_counts_for_its_asking_phrase_too():
    phrase = heard("夫妻投靠要什么材料", neural=False)
    assert doubted(0.99, phrase, labels=1000) > ANSWER_AT
    assert (
        doubted(0.99, replace(phrase, whole="申请至今没有回复,夫妻投靠要什么材料"), labels=1000) < ANSWER_AT
    )
