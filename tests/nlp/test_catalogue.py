from collections import Counter

import pytest

from chatbot.guides.linking import row_model
from nlp.catalogue.entries import Entry
from nlp.catalogue.linking import LIKELY_AT, hint_for, link_entries
from nlp.catalogue.rewordings import reworded_services
from nlp.catalogue.services import INTENTS, SERVICES, TOPICS, UMBRELLAS
from nlp.catalogue.written import written_questions
from nlp.catalogue.written_rows import written_rows


def test_every_topic_has_thirty_questions_with_known_labels():
    questions = written_questions()
    counts = Counter(question.topics[0] for question in questions)
    assert [topic for topic in TOPICS if counts[topic] < 30] == []
    assert {topic for question in questions for topic in question.topics} <= set(TOPICS)
    assert {intent for question in questions for intent in question.intents} == set(INTENTS)


def test_a_name_has_one_owner_and_every_reference_exists():
    names = Counter(name for owner in [*SERVICES.values(), *UMBRELLAS] for name in owner.names)
    assert [name for name, count in names.items() if count > 1] == []
    referred = [key for service in SERVICES.values() for key in service.instead + service.choices]
    assert {*referred, *(key for umbrella in UMBRELLAS for key in umbrella.services)} <= SERVICES.keys()


def links_of(*name):
    return link_entries([Entry(*name)], row_model())[0]


@pytest.mark.parametrize(
    ("name", "services"),
    [
        (("证件", "居住证丢失补领"), ["permit_lost"]),
        (("证件", "居民身份证丢失补领"), ["id_lost"]),
        (("户口", "丧失中国国籍人员注销户口"), ["cancel_foreign_nationality"]),
        (("户口", "获准加入中国国籍人员入户"), ["naturalisation"]),
        (("户口迁入", "大中专学校招生"), ["student_in"]),
        (("户口迁出", "大中专学生招生"), ["student_out"]),
        (("户口迁入", "老人投靠子女入户"), ["join_children"]),
        (("户口", "出生登记", "非婚生育"), ["birth_unmarried"]),
        (("户口", "死亡注销户口证明"), ["cert_cancelled"]),
    ],
)
def test_look_alike_names_link_to_their_own_services(name, services):
    assert [link.service for link in links_of(*name) if link.chance >= LIKELY_AT] == services


@pytest.mark.parametrize(
    "item", ["用电服务销户", "残疾人证迁出", "因死亡户籍注销公证指引", "退役军人夫妻投靠"]
)
def test_a_row_beside_a_service_or_for_a_few_is_never_a_sure_link(item):
    links = links_of("其他", item)
    assert not any(link.sure for link in links)
    assert hint_for(links) == ""


def test_a_row_for_children_of_no_stated_age_answers_minors_and_is_offered_to_adults():
    links = links_of("户口迁入", "子女投靠父母入户")
    assert {link.service: link.sure for link in links} == {"join_parents": True, "join_parents_adult": False}


def test_a_case_is_linked_though_its_item_has_a_name_of_the_clerks_own():
    cases = ["搬来与有本市户口的丈夫或妻子同住", "老人搬来跟有本市户口的子女养老"]
    links = link_entries(
        [Entry("外地来本市安家", "与家人团聚", case, "户口簿") for case in cases], row_model()
    )
    assert [its[0].service for its in links] == ["join_spouse", "join_children"]


def test_a_reworded_official_name_counts_for_its_service_and_not_for_a_look_alike():
    found = reworded_services(["办理身份证遗失补办", "社保卡遗失补办"])
    assert found == {"办理身份证遗失补办": {"id_lost"}}


@pytest.mark.parametrize(
    ("name", "service"),
    [
        (("迁入", "应届毕业生落户"), "graduate"),
        (("户口变更", "未成年人变更名字"), "change_given_name"),
        (("户口", "死亡注销", "军人"), "death"),
        (("身份证", "身份证丢失补领", "非本市户籍"), "id_lost"),
    ],
)
def test_a_row_for_only_some_who_ask_is_offered_and_never_given_as_the_answer(name, service):
    assert {link.service: link.sure for link in links_of(*name)}[service] is False


def test_the_cells_say_what_a_bare_name_does_not():
    spouse = Entry("迁入", "第一类", "", "结婚证、双方户口簿", "配偶是本市户籍居民")
    buyer = Entry("迁入", "第二类", "", "不动产权证书、户口簿", "在本市购买住房")
    links = link_entries([spouse, buyer], row_model())
    assert [its[0].service for its in links] == ["join_spouse", "home_purchase"]


def test_among_other_departments_rows_only_household_ones_are_linked():
    others = ["公务员录用考试报名", "舱单通关状态查询", "燃气销户", "食品经营许可证遗失补办"]
    entries = [Entry("政务大厅", item) for item in [*others, "居民身份证丢失补领"]]
    links = link_entries(entries, row_model())
    found = [[link.service for link in its if SERVICES[link.service].household] for its in links]
    assert found == [[], [], [], [], ["id_lost"]]


def test_a_school_record_among_household_rows_is_not_linked():
    items = ["夫妻投靠", "购房落户", "死亡注销", "分户", "户口簿补领", "居住证申领", "姓名变更", "出生登记"]
    entries = [Entry("", item) for item in [*items, "学籍出生日期更正"]]
    *household, school = link_entries(entries, row_model())
    assert all(household) and not school


def test_the_written_rows_name_known_services_and_cover_them_all():
    assert {key for row in written_rows() for key in row.services} == SERVICES.keys()
