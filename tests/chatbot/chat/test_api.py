import pytest

from chatbot.chat.models import Turn
from kg.guide import Row

LOST_ID = "居民身份证丢失补领需要什么材料"


def test_asking_needs_no_login_or_csrf_token(sample_guide, client, post):
    client.handler.enforce_csrf_checks = True
    reply = post("ask", {"text": LOST_ID}).json()

    assert (reply["status"], reply["missing"], reply["options"]) == ("answer", [], [])
    assert (
        post("ask", {"text": "去哪办", "conversation": reply["conversation"]}).json()["row_id"]
        == reply["row_id"]
    )


def test_messages_are_chinese_unless_english_is_chosen(sample_guide, post):
    assert post("ask", {"text": ""}, HTTP_ACCEPT_LANGUAGE="en").json()["message"] == "请先输入您的问题。"
    assert post("ask?lang=en", {"text": ""}).json()["message"] == "Please type a question first."


@pytest.mark.parametrize(
    "body",
    ["{", "[]", '"hello"', '{"text": 5}', b"\xff\xfe\xfd", "[" * 5000],
    ids=lambda body: repr(body[:12]),
)
def test_a_malformed_body_gets_a_reply_of_the_usual_shape(db, post, body):
    response = post("ask", body)
    assert (response.status_code, response.json()["status"], response.json()["reason"]) == (
        400,
        "none",
        "malformed",
    )


def test_a_huge_body_is_refused_unread(db, post):
    response = post("ask", {"text": "x" * 70_000})
    assert (response.status_code, response.json()["reason"]) == (413, "too_long")
    assert not Turn.objects.exists()


def test_lone_surrogates_and_nuls_are_survived_in_every_field(sample_guide, post):
    odd = "\ud800\x00"
    reply = post("ask", {"text": LOST_ID + odd, "conversation": odd, "message_id": odd, "choice": odd}).json()
    assert reply["status"] == "answer"
    assert post("history", {"conversation": odd}).json() == {"turns": []}
    assert post("suggest", {"text": odd}).status_code in (200, 400)


def test_history_gives_back_each_turn_once_with_its_rating(sample_guide, post):
    token = post("conversations", {}).json()["conversation"]
    message = {"text": f"{LOST_ID}13800138000", "conversation": token, "message_id": "m1"}
    reply = post("ask", message).json()
    assert post("ask", message).json() == reply
    post("ask", {"text": "somebody else"})
    assert post("feedback", {"conversation": token, "turn": reply["turn"], "helpful": False}).json()["saved"]

    assert post("history", {"conversation": token}).json()["turns"] == [
        {"text": f"{LOST_ID}***********", "choice": "", "helpful": False, "reply": reply}
    ]


def test_nobody_rates_the_turn_of_another_conversation(sample_guide, post):
    turn = post("ask", {"text": LOST_ID}).json()["turn"]
    token = post("conversations", {}).json()["conversation"]

    for number in (turn, 10**30):
        assert post("feedback", {"conversation": token, "turn": number, "helpful": True}).status_code == 404
    assert Turn.objects.get().helpful is None


def test_popular_questions_start_with_common_services(sample_guide, client):
    items = [option["item"] for option in client.get("/api/v1/home").json()["popular"]]
    assert len(set(items)) == 6
    assert "出生登记" in items


def test_a_common_service_is_offered_by_its_first_case(publish_rows, client):
    cases = ["婚生子女随父亲或母亲登记", "军人子女"]
    publish_rows([Row("户口登记", "出生登记", case, {"fee": "不收费"}) for case in cases])
    assert [option["case"] for option in client.get("/api/v1/home").json()["popular"]] == cases[:1]


def test_popular_questions_count_conversations_and_quote_nobody(sample_guide, client, post):
    token = None
    for _ in range(3):
        token = post("ask", {"text": LOST_ID, "conversation": token}).json()["conversation"]
    for _ in range(2):
        post("ask", {"text": "居住证签注需要什么材料"})

    home = client.get("/api/v1/home")
    assert [option["item"] for option in home.json()["popular"][:2]] == ["居住证签注", "居民身份证丢失补领"]
    assert "需要什么材料" not in home.text


def test_a_large_category_without_a_name_is_browsed_page_by_page(publish_rows, client):
    publish_rows([Row("", f"事项{number}", cells={"fee": "免费"}) for number in range(130)])

    assert client.get("/api/v1/home").json()["categories"] == [{"name": "", "count": 130}]
    pages = [client.get("/api/v1/browse", {"offset": offset}).json()["options"] for offset in (0, 100)]
    assert [len(page) for page in pages] == [100, 30]
    assert len({option["row_id"] for page in pages for option in page}) == 130
