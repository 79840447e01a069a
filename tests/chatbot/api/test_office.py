from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from benchmarks.office.routes import address_for
from chatbot.api.root import api
from chatbot.chat import tokens
from chatbot.chat.service import take_turn
from chatbot.desk.tickets import asking
from chatbot.desk.tickets.models import Department
from chatbot.guides import roles
from chatbot.guides.models import AuditEntry, Draft
from chatbot.security import api_tokens
from chatbot.training.models import LabelledQuestion
from kg.export import to_csv
from tests.chatbot.guides.office import FEE_QUESTION, NAME, ROWS, with_fee
from tests.kg.prose.files import NOTICES


class System:
    def __init__(self, role):
        self.user = User.objects.create_user(f"{role}系统", is_staff=True)
        self.user.groups.add(Group.objects.get(name=role))
        self.client = Client(headers={"Authorization": f"Bearer {api_tokens.issue(self.user, '门户')}"})

    def get(self, path, **query):
        return self.client.get(f"/api/v1/admin/{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api/v1/admin/{path}", body, "application/json")

    def upload(self, content, filename=f"{NAME}.csv"):
        data = content if isinstance(content, bytes) else to_csv(content).encode()
        sent = self.client.post("/api/v1/admin/drafts", {"file": SimpleUploadedFile(filename, data)})
        assert sent.status_code == 202, sent.text
        return self.get(f"drafts/{sent.json()['id']}").json()

    def publish(self, draft, **more):
        return self.post(
            f"drafts/{draft['id']}/publish", **{key: draft[key] for key in ("revision", "seen")} | more
        )

    def outcome(self, started):
        return self.get(f"operations/{started.json()['id']}").json()["state"]


@pytest.fixture
def system(publish_rows):
    publish_rows(ROWS, NAME)
    return System(roles.PUBLISHER)


def fee():
    return take_turn(FEE_QUESTION)["text"]


def test_a_system_publishes_exports_and_rolls_back_under_its_accounts_name(system):
    first = system.get("guides").json()["release"]
    draft = system.upload(with_fee("50元"))
    assert (draft["state"], draft["changes"], fee()) == ("open", {"changed": 1}, "40元")
    assert system.publish(draft, revision=draft["revision"] + 1).status_code == 409
    assert (system.outcome(system.publish(draft)), fee()) == ("done", "50元")
    assert system.publish(draft).status_code == 409
    assert "50元" in system.get("guides/export", guide=NAME).text

    page = system.get("releases", limit=1).json()
    [second] = system.get("releases", after=page["next"]).json()["items"]
    assert (page["items"][0]["id"], second["live"], second["author"]) == (first, True, "发布人系统")
    assert system.outcome(system.post(f"releases/{first}/restore", seen=first)) == "failed"
    assert (system.outcome(system.post(f"releases/{first}/restore", seen=second["id"])), fee()) == (
        "done",
        "40元",
    )
    trail = AuditEntry.objects.filter(who="发布人系统").order_by("pk").values_list("action", flat=True)
    assert list(trail) == ["upload", "columns", "publish", "roll_back"]


def test_a_file_that_cannot_be_read_is_explained_corrected_and_scheduled(system):
    draft = system.upload("甲,收费标准\n临时身份证,10\n".encode())
    assert draft["state"] == "faulty" and draft["fault"]
    assert system.publish(draft).status_code == 409
    path = f"drafts/{draft['id']}"
    assert system.post(f"{path}/columns", roles={"乙": "item"}).status_code == 400
    draft = system.post(f"{path}/columns", roles={"甲": "item"}, units={"收费标准": "元"}).json()
    assert (draft["state"], draft["rows"]) == ("open", 1)

    assert system.publish(draft, at="2001-01-01T00:00:00+08:00").status_code == 400
    assert (
        system.outcome(system.publish(draft, at=(timezone.now() + timedelta(days=1)).isoformat())) == "queued"
    )
    assert system.post(f"{path}/unschedule").json()["state"] == "open"
    assert (system.post(f"{path}/discard").json()["state"], fee()) == ("discarded", "40元")


def test_rows_extracted_from_prose_are_not_published_unchecked(system):
    draft = system.upload((NOTICES / "no_section_headings.txt").read_bytes(), "通告.txt")
    assert draft["prose"] and draft["rows"] == 3
    assert system.post(f"drafts/{draft['id']}/columns").status_code == 400
    assert system.publish(draft).status_code == 409
    assert not Draft.objects.get().confirmed_at


def test_labels_are_added_all_or_none_and_take_effect(system):
    label = {"text": "老伴想过来一起过13800138000", "answers": [["夫妻投靠", ""]], "intents": ["materials"]}
    refused = system.post("labels", labels=[label, label | {"answers": [["没有这项", ""]]}])
    assert refused.status_code == 409 and "没有这项" in refused.json()["message"]
    assert system.post("labels", labels=[label | {"text": " \x00"}]).status_code == 400
    assert not LabelledQuestion.objects.exists()

    assert system.post("labels", labels=[label]).json() == {"added": 1}
    assert take_turn(label["text"])["item"] == "夫妻投靠"
    [stored] = system.get("labels").json()["items"]
    assert "1380" not in stored["text"] and LabelledQuestion.objects.get().author == system.user
    assert system.client.delete(f"/api/v1/admin/labels/{stored['id']}").status_code == 204
    assert system.get("labels").json() == {"items": [], "next": None}


def test_a_ticket_is_assigned_and_answered_only_as_it_was_read(db, client):
    desk = System(roles.STAFF)
    Department.objects.create(name="户政科")
    token = asking.token_of(asking.open_ticket(tokens.token_for(tokens.new_key()), "养犬证怎么办", sender=""))
    [ticket] = desk.get("tickets", state="open").json()["items"]
    path = f"tickets/{ticket['id']}"
    assert desk.post(f"{path}/assign", department="别处", assignee=None).status_code == 409
    assert desk.post(f"{path}/assign", department="户政科", assignee=None).json()["department"] == "户政科"

    asking.follow_up(token, "是大型犬")
    assert desk.post(f"{path}/respond", text="可以办", seen=ticket["revision"]).status_code == 409
    answered = desk.post(f"{path}/respond", text="不能办", seen=desk.get(path).json()["revision"]).json()
    assert (answered["state"], answered["messages"][-1]["author"]) == ("answered", desk.user.username)
    assert "不能办" in client.post("/api/v1/tickets/read", {"ticket": token}, "application/json").text
    assert desk.get("tickets", state="open").json()["items"] == []


def test_training_is_asked_for_once_and_cancelled(db):
    system = System(roles.PUBLISHER)
    job = system.post("jobs", part="understanding").json()
    assert system.post("jobs", part="understanding").json()["id"] == job["id"]
    assert system.post("jobs", part="nothing").status_code == 400
    assert system.post(f"jobs/{job['id']}/cancel").json()["state"] == "cancelled"
    assert [each["state"] for each in system.get("jobs").json()["items"]] == ["cancelled"]


def test_each_role_has_the_calls_that_it_has_pages_for(db):
    publishing = {"publish_draft", "unschedule_draft", "restore_release", "start_training", "cancel_job"}
    editing = {"upload_guide", "read_draft", "correct_columns", "discard_draft", "list_jobs", "read_job"}
    calls = {
        operation["summary"].lower().replace(" ", "_"): (method, path)
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method, operation in methods.items()
        if "/admin/" in path
    }
    for role, closed in {
        roles.STAFF: publishing | editing,
        roles.EDITOR: publishing,
        roles.PUBLISHER: set(),
    }.items():
        client, refused = System(role).client, set()
        for name, (method, path) in calls.items():
            route = path[1:].replace("{draft_id}", "<uuid:draft_id>").replace("{", "<").replace("}", ">")
            if client.generic(method.upper(), address_for(route, {})).status_code == 403:
                refused.add(name)
        assert refused == closed


def test_a_body_over_the_limit_is_refused_unread(db):
    response = System(roles.EDITOR).client.post("/api/v1/admin/drafts", CONTENT_LENGTH=str(2**30))
    assert response.status_code == 413 and "bytes" in response.json()["message"]
