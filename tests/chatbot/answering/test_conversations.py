from datetime import date

import pytest

from chatbot.answering.reply import NONE_OF_THESE
from chatbot.guides import live
from chatbot.training.labelling import add_labels, remove_labels
from chatbot.training.models import LabelledQuestion
from kg.guide import Row


class Chat:
    context = None

    def __call__(self, text="", choice=""):
        outcome = live.engine().answer(text, self.context, choice=choice, today=date(2027, 1, 1))
        self.context = outcome.context
        return outcome.reply


@pytest.fixture
def say():
    return Chat()


def cell(reply, section):
    return live.engine().directory.rows[reply.row_id].cells[section]


@pytest.mark.parametrize(
    ("text", "item", "intent"),
    [
        ("我是外地的，想把户口迁到老公那里，要带什么材料", "夫妻投靠", "materials"),
        ("身份證丟了補辦要多少錢", "居民身份证丢失补领", "fee"),
        ("户口本丢了去哪补", "居民户口簿补换领", "location"),
        ("买了房能落户吗", "购房落户", "conditions"),
    ],
)
def test_everyday_words_get_the_guides_own(sample_guide, say, text, item, intent):
    reply = say(text)
    assert (reply.status, reply.item, reply.intent) == ("answer", item, intent)
    assert reply.text == cell(reply, intent)


def test_a_move_that_does_not_say_from_where_is_not_taken_for_a_local_one(sample_guide, say):
    reply = say("我想把户口迁到老公那里，要带什么材料")
    assert (reply.item or reply.options[0].item) == "夫妻投靠"


def test_a_bare_name_gets_the_overview(sample_guide, say):
    reply = say("死亡注销")
    assert reply.reason == "which_case"
    reply = say("1")
    assert (reply.status, reply.text, reply.asked, len(reply.sections)) == ("answer", "", [], 8)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("今天天气怎么样", "unrelated"),
        ("周六上班吗", "office_info"),
        ("转人工", "human"),
        ("那要多久", "no_subject"),
        ("户口想挂靠在朋友家怎么办", "not_covered"),
        ("护照过期了怎么换", "not_covered"),
    ],
)
def test_a_decline_says_why(sample_guide, say, text, reason):
    reply = say(text)
    assert (reply.status, reply.reason, reply.text) == ("none", reason, "")


def test_another_departments_records_do_not_answer_for_the_household_book(publish_rows, say):
    items = ["学籍姓名变更", "学籍出生日期更正", "学籍民族变更", "中小学转学", "教师资格认定", "助学贷款申请"]
    publish_rows([Row("教育", item, "", {"materials": "申请表"}) for item in items])
    for text in "户口本上出生日期错了怎么改", "孩子想改姓要什么材料", "户口本民族怎么改":
        assert say(text).status != "answer"
    assert say("学籍姓名变更要什么材料").item == "学籍姓名变更"


def test_a_row_for_only_some_answers_to_its_very_name_alone(publish_rows, say):
    items = ["应届毕业生落户", "退役军人夫妻投靠", "购房落户", "死亡注销"]
    publish_rows([Row("户口", item, "", {"materials": "申请表"}) for item in items])
    assert say("应届毕业生落户要什么材料").status == "answer"
    for text in "非应届毕业生落户要什么材料", "军人夫妻投靠":
        assert Chat()(text).status == "ask"


def test_a_stray_number_keeps_the_subject(sample_guide, say):
    born = say("婚生子女出生登记要什么材料")
    assert say("1").status == "none"
    assert say("去哪办").row_id == born.row_id


def test_follow_ups_keep_the_item_and_a_new_subject_drops_it(sample_guide, say):
    born = say("婚生子女出生登记要什么材料")
    for text, intent in [("那要多久", "method_time"), ("去哪办", "location"), ("要钱吗", "fee")]:
        reply = say(text)
        assert (reply.row_id, reply.text) == (born.row_id, cell(born, intent))
    reply = say("要是没结婚呢")
    assert (reply.case, reply.intent) == ("国内出生 > 非婚生子女", "fee")
    assert say("那身份证丢了呢").item == "居民身份证丢失补领"
    assert say("护照怎么办").status == "none"
    assert say("要多久").reason == "no_subject"


@pytest.mark.parametrize("text", ["那我儿子呢", "身份证呢", "要是还没领证呢"])
def test_another_person_or_paper_is_not_answered_from_the_last_row(sample_guide, say, text):
    last = say("夫妻投靠要什么材料")
    assert say("那费用呢").text == cell(last, "fee")
    assert say(text).row_id != last.row_id


@pytest.mark.parametrize("text", ["2", "第二个", "我选２", "非婚生", "我们没领证"])
def test_a_case_is_chosen_by_number_or_in_own_words(publish_rows, say, text):
    cases = ["婚生子女", "非婚生子女", "国外出生"]
    publish_rows([Row("户口", "出生登记", case, {"materials": f"{case}的材料"}) for case in cases])
    asked = say("出生登记需要什么材料")
    second = asked.options[1].case
    assert say(text).text == f"{second if any(n in text for n in '2二２') else '非婚生子女'}的材料"


def test_small_talk_picks_no_option(sample_guide, say):
    assert say("出生登记").reason == "which_case"
    assert say("电影几点开始").reason == "unrelated"


def test_none_of_these_declines_whether_tapped_or_typed(sample_guide):
    for arguments in ({"choice": NONE_OF_THESE}, {"text": "都不是"}):
        say = Chat()
        assert say("外地户口怎么迁进来").status == "ask"
        assert say(**arguments).reason == "none_of_these"


def test_an_empty_section_and_an_unmentioned_proxy_are_named(publish_rows, say):
    publish_rows([Row("迁入", "夫妻投靠", "", {"materials": "结婚证"})])
    reply = say("夫妻投靠需要什么条件")
    assert (reply.status, reply.text, reply.missing) == ("answer", "", ["conditions"])
    assert say("能让别人代办吗").silent_on == ["proxy"]


def test_rows_of_one_name_are_told_apart(publish_rows, say):
    publish_rows(
        [Row("农业厅", "渔船检验", "", {"materials": f"申请表\n{paper}"}) for paper in ("图纸", "旧证书")]
    )
    reply = say("渔船检验要什么材料")
    assert (reply.reason, [option.hint for option in reply.options]) == ("which_version", ["图纸", "旧证书"])
    assert say(choice=reply.options[1].row_id).text == "申请表\n旧证书"


def test_equal_names_in_two_departments_ask_back(publish_rows, say):
    publish_rows([Row(name, "行政复议", "", {"location": name}) for name in ("司法厅", "教育厅")])
    assert {option.category for option in say("行政复议去哪办").options} == {"司法厅", "教育厅"}
    assert say("教育厅").text == "教育厅"


def test_another_action_on_the_same_licence_is_not_answered(publish_rows, say):
    publish_rows([Row("交通厅", "船舶营运证配发", "", {"materials": "申请表"})])
    assert say("船舶营运证配发要什么材料").text == "申请表"
    assert Chat()("船舶营运证注销要什么材料").status != "answer"


def test_a_label_counts_at_once_and_stops_when_removed(sample_guide):
    text, reworded = "蓝本本换红本本怎么弄", "请问蓝本本想换成红本本"
    row = next(row for row in live.engine().directory.rows.values() if row.item == "户主变更")
    add_labels([LabelledQuestion(text=text, row_ids=[row.row_id], intents=["procedure"])])
    assert Chat()(text).row_id == Chat()(reworded).row_id == row.row_id
    remove_labels([text])
    assert Chat()(text).row_id != row.row_id


def test_a_labels_intent_holds_for_its_question_and_not_for_another_ask(sample_guide):
    row = next(row for row in live.engine().directory.rows.values() if row.item == "户主变更")
    add_labels([LabelledQuestion(text="换户主怎么弄", row_ids=[row.row_id], intents=["location"])])
    assert [Chat()(text).intent for text in ("换户主怎么弄", "换户主多少钱")] == ["location", "fee"]


def test_not_in_the_guide_does_not_hide_a_row_published_since(publish_rows):
    text, first = "身份证丢了怎么补办", Row("迁入", "夫妻投靠", "", {"fee": "免费"})
    publish_rows([first])
    add_labels([LabelledQuestion(text=text, intents=["procedure"])])
    publish_rows([first, Row("证件", "居民身份证丢失补领", "", {"procedure": "到派出所"})])
    assert Chat()(text).text == "到派出所"


def test_a_loosely_similar_answered_question_is_only_related(sample_guide, monkeypatch):
    monkeypatch.setattr("nlp.matching.matcher.LABEL_EVEN", 2)
    row = next(row for row in live.engine().directory.rows.values() if row.item == "户主变更")
    add_labels([LabelledQuestion(text="今天天气怎么样啊", row_ids=[row.row_id], intents=["unclear"])])
    reply = Chat()("今天天气怎么样")
    assert (reply.status, reply.text, [option.row_id for option in reply.related]) == (
        "related",
        "",
        [row.row_id],
    )
