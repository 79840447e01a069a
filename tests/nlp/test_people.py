"""All names and sentences are model-written."""

import pytest

from nlp.text.people import bare_names


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("经核实，张伟的户口已迁出。", "张伟"),
        ("该房屋登记在林淑芬名下。", "林淑芬"),
        ("已告知黄金龙补交材料。", "黄金龙"),
        ("欧阳晓燕的社保卡已寄出。", "欧阳晓燕"),
        ("覃志刚已领取证件。", "覃志刚"),
        ("承办：李 娜", "李娜"),
        ("居住证已交给艾力·买买提。", "艾力·买买提"),
    ],
)
def test_a_name_is_found_with_no_title_beside_it(text, name):
    assert any(name in found for found in bare_names(text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "材料齐全后方可申请施工许可证，谢谢！",
        "高峰时段请于周一至周五到马巷镇办理。",
        "公积金余额可用于支付房租，金额不超过两万元。",
        "请向户籍所在地的洪文社区提出申请。",
        "黄金周期间任何单位不得张贴广告。😀",
    ],
)
def test_ordinary_words_and_places_are_not_names(text):
    assert list(bare_names(text)) == []
