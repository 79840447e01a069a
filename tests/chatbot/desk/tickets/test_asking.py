import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator

from chatbot.chat import tokens
from chatbot.desk.tickets import asking, handling, sockets
from chatbot.desk.tickets.models import Message, Ticket

CHAT = tokens.token_for("a" * 32)


def test_only_the_signed_link_opens_a_ticket(leave, post):
    token = leave().json()["ticket"]
    assert post("read", {"ticket": token}).status_code == 200
    key = Ticket.objects.get().key
    for wrong in ("", key, tokens.token_for(key), token[:-1]):
        post("delete", {"ticket": wrong})
        for action in ("read", "qr", "follow-up"):
            assert post(action, {"ticket": wrong, "text": "你好"}).status_code == 404
    assert Ticket.objects.exists()


def test_the_link_shows_no_phone_number_and_no_internal_note(leave, post, clerk):
    token = leave(text="我的号码13900000000", phone="１３８-0000-0000", consent=True).json()["ticket"]
    ticket = Ticket.objects.get()
    assert (ticket.phone, ticket.question) == ("13800000000", "我的号码" + "*" * 11)
    handling.assign(ticket.pk, None, clerk, author=clerk)
    handling.respond(ticket.pk, Message.Kind.PHONED, "内部记录", author=clerk, seen=0)
    shown = post("read", {"ticket": token})
    assert (shown.json()["state"], len(shown.json()["messages"])) == ("phoned", 1)
    assert "13800000000" not in shown.text


@pytest.mark.parametrize(
    "body",
    [
        {"text": " \x00"},
        {"text": "长" * 1001},
        {"phone": "13800000000"},
        {"phone": "138", "consent": True},
        {"conversation": "made up"},
        {"turn": 2**70},
    ],
)
def test_bad_input_is_explained_and_not_stored(leave, body):
    refusal = leave(**body)
    assert refusal.status_code == 400 and refusal.json()["message"]
    assert not Ticket.objects.exists()


def test_a_resend_is_stored_once(leave, post):
    first, second = (leave(conversation=CHAT, message_id="m").json() for _ in range(2))
    assert first == second
    for _ in range(2):
        post("follow-up", {"ticket": first["ticket"], "text": "还有", "message_id": "n"})
    assert (Ticket.objects.count(), Message.objects.count()) == (1, 1)


def test_a_follow_up_restarts_the_clock_only_after_a_reply(leave, clerk):
    token = leave().json()["ticket"]
    ticket = asking.find(token)
    assert asking.follow_up(token, "还有").waiting_since == ticket.waiting_since
    handling.respond(ticket.pk, Message.Kind.STAFF, "可以", author=clerk, seen=1)
    reopened = asking.follow_up(token, "周六呢")
    assert reopened.state == "open" and reopened.waiting_since > ticket.waiting_since


def test_one_chat_is_limited_sooner_than_its_hall(leave, settings):
    settings.TICKETS_PER_HOUR = 4
    assert [leave(conversation=CHAT).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert [leave().status_code for _ in range(2)] == [200, 429]
    assert leave({"HTTP_X_FORWARDED_FOR": "192.0.2.1"}).status_code == 429
    assert leave({"REMOTE_ADDR": "192.0.2.1"}).status_code == 200
    settings.RATE_LIMIT = False
    assert leave(conversation=CHAT).status_code == 200


def test_follow_ups_are_limited_until_staff_reply(leave, post, clerk):
    body = {"ticket": leave().json()["ticket"], "text": "还有"}
    assert [post("follow-up", body).status_code for _ in range(6)] == [200] * 5 + [429]
    handling.respond(Ticket.objects.get().pk, Message.Kind.STAFF, "好", author=clerk, seen=5)
    assert post("follow-up", body).status_code == 200


def test_a_socket_hears_of_a_reply_through_the_database_alone(transactional_db, leave, clerk, monkeypatch):
    monkeypatch.setattr(sockets, "LOOK_SECONDS", 0.02)
    ticket = leave().json()

    async def listen():
        socket = ApplicationCommunicator(sockets.TicketConsumer.as_asgi(), {"type": "websocket"})
        await socket.send_input({"type": "websocket.connect"})
        await socket.receive_output()
        await socket.send_input({"type": "websocket.receive", "text": f'["wrong", "{ticket["ticket"]}"]'})
        assert '"revision": 0' in (await socket.receive_output(5))["text"]
        await sync_to_async(handling.respond)(
            ticket["number"], Message.Kind.STAFF, "好", author=clerk, seen=0
        )
        assert '"revision": 1' in (await socket.receive_output(5))["text"]
        await sync_to_async(asking.delete_ticket)(ticket["ticket"])
        assert '"revision": -1' in (await socket.receive_output(5))["text"]
        await socket.send_input({"type": "websocket.receive", "text": "{}"})
        assert (await socket.receive_output())["type"] == "websocket.close"
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait()

    async_to_sync(listen)()
    assert not sockets.watcher.sockets
