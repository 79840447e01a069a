import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.materials import LONGEST, materials_in

PIECES = [*"（）《》、，；：\n 1.①或的", "身份证", "原件", "申请人", "提供"]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("1.居民户口簿、居民身份证；\n2.结婚证（限夫妻投靠）。", ["居民户口簿", "居民身份证", "结婚证"]),
        ("①户口本②身份证", ["户口本", "身份证"]),
        ("（一）护照 （二）照片两张", ["护照", "照片"]),
        ("申请人、配偶及子女的《户口簿》《居民身份证》", ["户口簿", "居民身份证"]),
        ("身份证原件及复印件各1份，租赁合同或房产证", ["身份证", "租赁合同", "房产证"]),
        ("教育、培训机构登记证明\n经营场所平面图", ["教育、培训机构登记证明", "经营场所平面图"]),
        ("死亡证明（含死亡医学证明（推断）书、火化证明）", ["死亡证明"]),
        ("军（士）官证\n转学登记表（转出）", ["军（士）官证", "转学登记表（转出）"]),
        ("《设立、变更登记表》", ["设立、变更登记表"]),
        ("下列材料之一：\n（1）房产证；\n（2）房产证。", ["房产证"]),
        ("由他人代办的，还须提供委托书", ["委托书"]),
        ("无", []),
        ("无需提交材料", []),
        ("", []),
    ],
)
def test_names_are_cut_from_a_cell(cell, names):
    assert materials_in(cell) == names


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_cell_gives_distinct_short_names_made_of_its_own_characters(cell):
    names = materials_in(cell)
    assert len(set(names)) == len(names)
    assert all(2 <= len(name) <= LONGEST and set(name) <= set(cell) for name in names)
