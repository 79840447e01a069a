import json

import pytest

from tests.chatbot.chat.talking import talk


def test_the_socket_stays_up_through_bad_frames(sample_guide):
    bad = {
        "": "malformed",
        "hello": "malformed",
        "null": "malformed",
        '{"text": ["a"]}': "malformed",
        "[" * 5000: "malformed",
        b"\xff\x00\x01": "malformed",
        '{"text": "\\ud800"}': "empty",
        json.dumps({"text": "问" * 1001}): "too_long",
        "x" * 70_000: "too_long",
    }
    *refusals, reply = talk(*bad, json.dumps({"text": "居住证签注需要什么材料", "message_id": "m1"}))

    assert [refusal["reason"] for refusal in refusals] == list(bad.values())
    assert (reply["item"], reply["message_id"]) == ("居住证签注", "m1")


def test_the_socket_and_the_api_give_one_reply(sample_guide, post):
    message = {"text": "居住证签注收费吗", "message_id": "m1"} | post("conversations", {}).json()
    assert talk(json.dumps(message), query=b"lang=en") == [post("ask?lang=en", message).json()]


@pytest.mark.parametrize(
    ("how", "accepted"),
    [
        ({"origin": b"https://elsewhere.example"}, False),
        ({"origin": b"null"}, False),
        ({"path": "/ws/other"}, False),
        ({"origin": None}, True),
    ],
)
def test_only_our_own_pages_and_programs_may_connect(transactional_db, how, accepted):
    assert (talk(**how) is not None) == accepted
