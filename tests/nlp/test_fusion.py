import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import linear_model

from nlp.fusion import blocking, similarity
from nlp.fusion.alignment import Aligner, Match, Record, unrivalled
from nlp.fusion.classifier import PENALTY, LogisticRegression
from nlp.fusion.matchers import RENAMED_ROW, SAME_MATERIAL, SAME_SERVICE
from nlp.fusion.texts import Texts

CELLS = {"materials": "1.居民户口簿；2.照片。", "fee": "40元"}


def score(matcher, one, other, cells=None):
    found = matcher.matches(
        [Record(one, cells or {})], [Record(other, cells or {})], at_least=0, also=[(0, 0)]
    )
    return found[0].score if found else None


def test_each_measure_gives_its_textbook_value():
    texts, ones, others = Texts(["kitten", "sitting", "户口", "50", "40"]), np.zeros(3, int), np.arange(3)
    assert similarity.lcs(texts, ones, others) == pytest.approx([1, 4 / 7, 0])
    assert similarity.edit_distance(texts, ones, others) == pytest.approx([1, 1 - 3 / 7, 0])
    same, near, far = similarity.embedding(texts, ones, others)
    assert (same, far) == pytest.approx((1, 0)) and 0 < near < 1
    assert similarity.ratio(texts, np.array([3, 0]), np.array([4, 1])) == pytest.approx([0.8, 0])


def test_simhash_keeps_most_bits_when_a_long_text_changes_a_little():
    text = "申请人通过互联网提交申请材料，派出所于三个工作日内预审，通过后到窗口领取"
    texts = Texts(
        [text, text.replace("三", "五"), "营业执照副本和公司章程草案各一份", "验资报告", "租赁合同"]
    )
    same, near, far = similarity.simhash(texts, np.zeros(3, int), np.arange(3))
    assert same == 1 and near > 0.75 and far < 0.7


def test_the_classifier_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    features = random.normal(size=(300, 4))
    same = features @ [2, -1, 0, 0.5] + random.normal(size=300) > 1
    reference = linear_model.LogisticRegression(C=1 / PENALTY).fit(features, same).predict_proba(features)
    assert LogisticRegression().fit(features, same).predict_proba(features) == pytest.approx(
        reference, abs=0.02
    )


def test_only_attributes_that_both_records_have_are_compared():
    records = [Record("a", {"x": "same", "y": "mine"}), Record("a", {"x": "same", "z": "yours"}), Record("a")]
    features = Aligner(measures=[similarity.lcs]).compare(records, np.array([[0, 1], [0, 2]]))
    assert features.tolist() == [[1, 1, 1], [1, 0, 0]]


def test_blocking_stays_linear_and_still_finds_a_twin_among_thousands_of_siblings():
    names = [f"第{number}号事项变更登记" for number in range(2000)] + ["变更登记", "登记变更"]
    vectors = Texts(names).embeddings
    pairs = blocking.candidates(vectors, vectors).tolist()
    assert len(pairs) <= blocking.NEIGHBOURS * len(names)
    assert [2001, 2000] in pairs


def test_a_match_with_a_close_rival_is_dropped():
    clear, close, closer = Match(0, 1, 0.9), Match(1, 0, 0.8), Match(2, 0, 0.75)
    assert unrivalled([closer, clear, close]) == [clear, close]
    assert unrivalled([closer, clear, close], margin=0.1) == [clear]


@pytest.mark.parametrize(
    "names",
    [
        ("户口本", "居民户口簿"),
        ("户口簿", "居民户口簿"),
        ("护士执业证书", "護士執業證"),
        ("离职证明材料", "离职证明"),
    ],
)
def test_one_material_is_known_under_several_names(names):
    assert score(SAME_MATERIAL, *names) > 0.9


@pytest.mark.parametrize(
    "names",
    [("户口簿", "户口簿内页"), ("护士执业证", "医师执业证"), ("取水许可申请书", "取水许可延续申请书")],
)
def test_materials_that_differ_in_a_word_stay_apart(names):
    assert score(SAME_MATERIAL, *names) < 0.3


@pytest.mark.parametrize("matcher", [SAME_MATERIAL, SAME_SERVICE, RENAMED_ROW])
@pytest.mark.parametrize(
    "names",
    [
        ("居住证丢失补领", "居民身份证丢失补领"),
        ("购房落户", "购房落户证明"),
        ("大陆居民往来台湾通行证", "台湾居民来往大陆通行证"),
        ("甲地与乙地衔接 > 甲地转至乙地", "甲地与乙地衔接 > 乙地转至甲地"),
        ("经营性变非经营性", "非经营性变经营性"),
        ("正常死亡注销", "非正常死亡注销"),
        ("应届毕业生落户", "往届毕业生落户"),
    ],
)
def test_some_names_are_never_the_same_even_with_the_same_cells(matcher, names):
    assert score(matcher, *names, CELLS) is None
    assert score(matcher, *reversed(names), CELLS) is None


def test_cells_vouch_for_a_rename_that_the_name_leaves_in_doubt():
    names = "老年优待证办理", "老年优待证线上办理及邮寄"
    assert score(RENAMED_ROW, *names, CELLS) > score(RENAMED_ROW, *names) + 0.3


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text("户口簿的证 （）a1.\0😀", max_size=6), max_size=6))
def test_any_names_give_each_pair_once_with_the_earlier_name_second(names):
    found = SAME_SERVICE.matches([Record(name) for name in names], at_least=0)
    assert all(other < one < len(names) and 0 <= chance <= 1 for one, other, chance in found)
    assert len({match[:2] for match in found}) == len(found)
