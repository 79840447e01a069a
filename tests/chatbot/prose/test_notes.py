from datetime import date

import pytest

from chatbot.guides import live
from kg.guide import Row

JAILED = "问：配偶正在服刑，还能办理投靠吗？\n答：须等刑满释放后再办理。"
LOST = "问：结婚证丢失，能否用单位证明代替？\n答：不能，须先补办。"
HOUSING = "问：拆迁安置协议算不算住房证明？\n答：算。"
ROWS = [
    Row("迁入", "夫妻投靠", cells={"materials": "结婚证", "常见问题": "\n".join([JAILED, LOST, HOUSING])}),
    Row(
        "迁入",
        "购房落户",
        cells={
            "materials": "房产证",
            "常见问题": HOUSING,
            "注意事项": "1.商铺和车库不能落户。\n2.须本人到场。",
        },
    ),
    Row(
        "迁入",
        "人才落户",
        cells={"materials": "毕业证", "注意事项": "海外学历须先认证。"},
        valid_to=date(2020, 1, 1),
    ),
]


@pytest.fixture
def ask(publish_rows):
    publish_rows(ROWS)
    return lambda text, context=None: live.engine().answer(text, context, today=date(2026, 1, 1))


def passages(outcome):
    return [passage.text for passage in outcome.reply.passages]


def test_notes_reach_those_who_ask_of_them_and_nobody_else(ask):
    asked = ask("结婚证丢失，能否用单位证明代替")
    assert (asked.reply.status, asked.reply.item, asked.reply.text) == ("answer", "夫妻投靠", LOST)

    beside = ask("夫妻投靠需要什么材料？老公在服刑")
    assert (beside.reply.text, passages(beside)) == ("结婚证", [JAILED])

    plain = ask("夫妻投靠需要什么材料")
    assert (plain.reply.text, passages(plain)) == ("结婚证", [])

    shared = ask("拆迁安置协议算不算住房证明")
    assert (shared.reply.status, passages(shared)) == ("ask", [HOUSING])
    assert [option.item for option in shared.reply.options] == ["夫妻投靠", "购房落户"]
    assert ask("拆迁安置协议算不算住房证明", plain.context).reply.item == "夫妻投靠"

    assert passages(ask("商铺车库行不行")) == ["1.商铺和车库不能落户。"]
    assert passages(ask("海外学历怎么认证")) == passages(ask("今天天气怎么样")) == []

    elsewhere = ask("购房落户需要什么材料").context
    assert ask("结婚证丢失，能否用单位证明代替", elsewhere).reply.text != LOST
