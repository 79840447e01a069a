from dataclasses import replace
from datetime import date

import pytest

from chatbot.fusion.proposing import AGAINST_LIVE, WITHIN, propose
from chatbot.guides.versions import with_ids
from kg.guide import Row

LOST = Row("证件", "居民身份证丢失补领", cells={"fee": "40元"}, row_id="first")
TWIN = replace(LOST, item="身份证遗失补办", cells={"fee": "20元"}, row_id="second")


def needing(materials, item):
    return Row("户口", item, cells={"materials": materials}, row_id=item)


def pairs(*arguments):
    return [(each.stage, each.one, each.other) for each in propose(*arguments)]


def test_an_upload_is_fused_within_itself_and_then_against_what_is_live():
    upload = [needing("户口本、身份证", "分户"), needing("户口本", "并户"), needing("户口簿、居住证", "迁出")]
    assert pairs(upload, [needing("居民户口簿", "出生登记")]) == [
        (WITHIN, "户口簿", "户口本"),
        (AGAINST_LIVE, "户口本", "居民户口簿"),
    ]


def test_a_name_that_is_live_stays_the_standard_one():
    upload = [needing("户口本", "分户"), needing("户口本", "并户"), needing("户口簿", "迁出")]
    assert pairs(upload, [], [needing("户口簿", "迁出")]) == [(WITHIN, "户口本", "户口簿")]


def test_a_reworded_row_is_a_duplicate_though_its_text_conflicts():
    assert pairs([LOST, TWIN]) == [(WITHIN, "second", "first")]
    assert pairs([replace(TWIN, category="公安")], [LOST]) == [(AGAINST_LIVE, "second", "first")]


@pytest.mark.parametrize(
    "other",
    [
        replace(LOST, item="居住证丢失补领", row_id="second"),
        replace(TWIN, district="东城区"),
        replace(TWIN, valid_from=date(2031, 1, 1)),
        replace(LOST, case="办理", row_id="second"),
    ],
)
def test_another_paper_district_period_or_a_case_of_the_row_is_no_duplicate(other):
    first = replace(LOST, valid_to=date(2030, 12, 31))
    assert pairs([first, other]) == pairs([other], [first]) == []


@pytest.mark.parametrize(("item", "kept"), [("身份证遗失补办", True), ("居住证丢失补领", False)])
def test_a_row_keeps_its_id_when_reworded_and_never_hands_it_to_a_look_alike(item, kept):
    [row] = with_ids("指南", [replace(LOST, item=item, row_id="")], [LOST], set())
    assert (row.row_id == "first") is kept


def test_a_row_that_two_new_ones_fit_passes_its_id_to_neither():
    new = [replace(TWIN, item=item, row_id="") for item in ("身份证遗失补办", "办理身份证丢失补领")]
    assert "first" not in [row.row_id for row in with_ids("指南", new, [LOST], set())]


def test_of_two_names_used_as_often_the_standard_one_is_kept():
    assert pairs([needing("户口本", "分户"), needing("户口簿", "迁出")]) == [(WITHIN, "户口本", "户口簿")]
