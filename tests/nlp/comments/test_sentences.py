import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.comments.sentences import LONGEST, SHORTEST, sentence_spans
from nlp.comments.standing import stands_alone


def sentences(reply):
    return [reply[start:end] for start, end in sentence_spans(reply)]


def test_a_greeting_and_a_thank_you_join_their_neighbours():
    assert sentences("您好！文件规定：“每证收费1.5元。” 周六上午窗口照常办理。谢谢！") == [
        "您好！文件规定：“每证收费1.5元。”",
        "周六上午窗口照常办理。谢谢！",
    ]


def test_a_web_address_stays_whole():
    reply = "表格下载地址是 https://example.org/forms?id=12345678 ，填好后交到窗口。"
    assert sentences(reply) == [reply]


def test_a_long_list_is_cut_between_its_items():
    found = sentences("".join(f"{number}、申请人的证明材料，原件和复印件；" for number in range(1, 20)))
    assert len(found) > 2
    assert all(sentence.endswith("；") for sentence in found)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"户口𠮷a1.。，；、 \n”", "户口迁移" * 12]), max_size=60).map("".join))
def test_the_sentences_hold_all_the_text_in_order(reply):
    found = sentences(reply)
    assert "".join("".join(found).split()) == "".join(reply.split())
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert all(sum(map(str.isalnum, sentence)) < LONGEST + SHORTEST for sentence in found)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "已回复",
        "請致電12345諮詢。",
        "可以。",
        "您好，可以，带上双方的身份证、户口簿和结婚证到窗口办理。",
        "已于3月5日下午电话联系留言人，就其所提问题作了解答，留言人表示满意。",
        "您好！来信收悉。该事项不属于我中心业务范围，建议咨询市交通运输部门，感谢您的理解与支持。",
        "经查询，您的申请已于上周通过审批，下周可以到街道办事处领取证件。",
    ],
)
def test_what_tells_a_stranger_nothing_does_not_stand_alone(reply):
    assert not stands_alone(reply)


@pytest.mark.parametrize("frame", ["{}", "您好！{}如有疑问请致电12345。", "已电话回复。{}"])
def test_a_rule_stands_alone_whatever_surrounds_it(frame):
    assert stands_alone(frame.format("养犬登记须带犬只免疫证明和本人身份证，到居住地派出所办理。"))
