from dataclasses import replace

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client

from chatbot.chat.models import Turn
from chatbot.chat.service import take_turn
from chatbot.guides import roles
from chatbot.guides.background import runner
from tests.chatbot.explorer.office import BIRTH_FEE, ROWS, merge
from tests.chatbot.guides.office import FEE_QUESTION, NAME, Admin

PAGE = "/admin/graph/"


@pytest.fixture
def editor(publish_rows):
    publish_rows(ROWS, NAME)
    return Admin("张编辑", roles.EDITOR)


def read(admin, what, **query):
    response = admin.client.get(f"{PAGE}{what}/", query)
    assert response.status_code == 200
    return response.json()


def listed(finding):
    return [(entry["node"]["caption"], entry["tag"]) for entry in finding["entries"]]


def drawn(finding):
    nodes, edges = finding["drawing"]["nodes"], finding["drawing"]["edges"]
    return [(nodes[start]["caption"], edge, nodes[end]["caption"]) for start, edge, end in edges]


def test_a_path_shows_which_node_lent_the_answer_and_records_nothing(editor):
    finding = read(editor, "path", text=BIRTH_FEE)
    assert drawn(finding) == [
        ("户口", "HAS_ITEM", "出生登记"),
        ("出生登记", "HAS_CASE", "婚生子女"),
        ("出生登记", "FEE", "不收费"),
        (BIRTH_FEE, "ASKS_ABOUT", "婚生子女"),
    ]
    assert listed(finding)[1][0] == "不收费" and "沿用“出生登记”" in listed(finding)[1][1]
    assert drawn(read(editor, "path", text="今天天气怎么样")) == []
    assert not Turn.objects.exists()


def test_a_turn_is_traced_in_its_own_release_and_a_draft_in_its_graph(editor, publish_rows, monkeypatch):
    monkeypatch.setattr(runner, "wake", lambda: None)
    turn = take_turn(FEE_QUESTION)["turn"]
    publish_rows([replace(ROWS[0], cells={"fee": "20元"}), *ROWS[1:]], NAME)
    draft = editor.edit(ROWS[0].item, fee="10元")

    scopes = [{"turn": turn}, {}, {"draft": draft.pk}]
    fees = [listed(read(editor, "path", text=FEE_QUESTION, **scope))[1][0] for scope in scopes]
    assert fees == ["40元", "20元", "10元"]
    assert [len(listed(read(editor, "search", text="40元", **scope))) for scope in scopes] == [1, 0, 0]

    tried = editor.get("try", draft, text=FEE_QUESTION).content.decode()
    assert tried.count("mode=path") == 2 and tried.count(f"draft={draft.pk}") == 1


def test_a_merge_of_materials_counts_at_once_and_so_does_undoing_it(editor):
    alone = [("婚生子女", ""), ("旧版迁移", "今天不生效")]
    assert listed(read(editor, "needs", text="哪些事项需要户口本？")) == alone
    decision = merge("户口本", "居民户口簿")
    merge("户口簿", "居民户口簿")
    for name in ("户口本", "户口簿", "《居民户口簿》原件"):
        assert listed(read(editor, "needs", text=name)) == [
            ("婚生子女", "户口本"),
            ("旧版迁移", "户口本、今天不生效"),
            ("居民身份证丢失补领", "居民户口簿"),
        ]
    decision.undone_by = "李同事"
    decision.save()
    assert listed(read(editor, "needs", text="户口本")) == alone

    vague = read(editor, "needs", text="户口")
    assert not vague["entries"]
    assert [material["caption"] for material in vague["similar"]] == ["户口本", "居民户口簿"]


def test_drafts_and_turns_take_their_own_permissions_and_bad_requests_are_refused(editor, monkeypatch):
    monkeypatch.setattr(runner, "wake", lambda: None)
    turn, draft = take_turn(FEE_QUESTION)["turn"], editor.edit(ROWS[0].item, fee="10元")
    user, client = User.objects.create_user("访客", is_staff=True), Client()
    addresses = [PAGE, *(f"{PAGE}{what}/" for what in ("counts", "search", "path", "needs"))]

    def statuses(**query):
        return {client.get(address, query).status_code for address in addresses}

    assert statuses() == {302}
    client.force_login(user)
    assert statuses() == {403}
    user.user_permissions.add(Permission.objects.get(codename="view_guideversion"))
    assert statuses() == {200}
    assert statuses(turn=turn) == statuses(draft=draft.pk) == {403}

    for what, query, status in [
        ("path", {"turn": turn + 1}, 404),
        ("path", {"turn": "9" * 30}, 404),
        ("search", {"draft": "x"}, 404),
        ("search", {"skip": -1}, 400),
        ("search", {"text": "长" * 1001}, 400),
        ("search", {"text": "a\0"}, 400),
        ("expand", {"node": "Item:gone"}, 404),
        ("expand", {"node": "Item`) RETURN 1 //:x"}, 404),
        ("branch", {"node": "Item:x", "edge": "X`]-() RETURN 1 //", "label": "Cvt"}, 404),
    ]:
        assert editor.client.get(f"{PAGE}{what}/", query).status_code == status, query


def test_with_no_guide_the_page_says_so(transactional_db):
    staff = Admin("赵窗口", roles.STAFF)
    assert "没有已发布的指南" in staff.client.get(PAGE).content.decode()
    assert staff.client.get(f"{PAGE}search/").status_code == 404
