"""Every page and API read that staff can open, and the searches and filters that they use there."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import Group, User
from django.db.models import Model
from django.test import Client
from django.utils import timezone

from benchmarks.office.guides import GUIDE, PROSE, TABLE
from benchmarks.office.routes import address_for, routes
from chatbot.chat.models import Office, Turn
from chatbot.desk.letters.models import Batch, Letter
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.tickets.models import CalendarEntry, Department, Message
from chatbot.guides.drafts.content import Content
from chatbot.guides.models import AuditEntry, Draft, Operation
from chatbot.incidents.models import Report
from chatbot.security import api_tokens
from chatbot.training.augmentation.models import Run
from chatbot.training.models import Job

DRAFT = "admin/guides/drafts/<uuid:draft_id>/"
# Django's own, which lead to other pages or serve widgets that no page has.
NOT_PAGES = ("admin/r/", "admin/autocomplete/", "admin/(?P<", "admin/login/")
# Those that Django's admin shows under `object_id`.
STOCK: list[type[Model]] = [User, Group, Office, Department, CalendarEntry, AuditEntry]
# These answer nothing useful without a query.
QUERIED = ("/search/", "/expand/", "/branch/", "graph/path/", "graph/needs/", "incidents/reports/")
# What only takes a POST, and what Django's admin routes although nobody may do it.
CLOSED = (403, 405)
LAST = "page=99999"
QUERIES = {
    "admin/search/": ["s=工单"],
    "admin/tickets/ticket/": ["only=all", f"only=all&{LAST}", "only=late", "only=all&q=社保", "q=没有这种话"],
    "admin/routing/decision/": ["only=unchecked"],
    "admin/replies/staffreply/": [LAST, "only=expiring", "q=社保", "q=没有这种话", "q=办理 户口"],
    "admin/letters/letter/": [LAST, "only=unpublished", "q=社保", "q=没有这种话", "only=showing&q=办理 户口"],
    "admin/letters/demand/": [LAST],
    "admin/reports/": ["{year}"],
    "admin/reports/report.xlsx": ["{year}"],
    "admin/guides/auditentry/": ["q=许可", "action__exact=publish"],
    "admin/guides/releases/": [LAST],
    "admin/guides/versions/<uuid:version_id>/": [LAST, "q=身份证"],
    DRAFT: [LAST, "q=身份证"],
    DRAFT + "rows/": ["q=身份证", "empty=fee"],
    DRAFT + "links/": ["q=身份证"],
    DRAFT + "try/": ["text=身份证丢了怎么办"],
    "admin/merges/": [LAST, "q=身份证", "only=decided"],
    "admin/graph/search/": ["text=许可"],
    "admin/graph/path/": ["text=身份证丢了怎么办", "turn={turn}"],
    "admin/graph/needs/": ["text=身份证", "text=营业执照"],
    "admin/routing/policy/graph/search/": ["text=噪音"],
    "admin/incidents/ask/": ["q=货车追尾的原因", "q=2008年以来有哪些交通事故"],
    "admin/incidents/graph/search/": ["text=货车"],
    "admin/training/questions/<int:run_id>/": [LAST],
    "api/v1/admin/tickets": ["limit=500", "state=open"],
    "api/v1/admin/labels": ["limit=500"],
}


@dataclass(frozen=True)
class Visit:
    # The same in an office of any size.
    name: str
    address: str
    # A POST's form, or for the API its JSON.
    body: dict[str, Any] | None = None

    def pay(self, client: Client) -> Any:
        if self.body is None:
            return client.get(self.address)
        if self.address.startswith("/api/"):
            return client.post(self.address, self.body, "application/json")
        return client.post(self.address, self.body)


def admins_client() -> Client:
    """With both a session and a token."""
    user = User.objects.get_or_create(username="主任", is_staff=True, is_superuser=True)[0]
    token = api_tokens.issue(user, "benchmark")
    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
    client.force_login(user)
    return client


def reads(client: Client) -> Iterator[Visit]:
    """The routes come from the resolver, so a new page is timed too."""
    known, today = _parameters(), timezone.localdate()
    prose = Content.of(Draft.objects.filter(filename=PROSE).latest("created_at"))
    values = {"year": f"first={today - timedelta(365)}&last={today}", "turn": Turn.objects.latest("pk").pk}
    for route in dict.fromkeys(routes()):
        if "admin/" not in route or route.startswith(NOT_PAGES) or route.endswith("<path:object_id>/"):
            continue
        its = known | _stock_object(route)
        if "/source/" in route:
            its |= {"draft_id": prose.draft.pk, "row_id": next(iter(prose.rows))}
        address = address_for(route, its)
        if not route.endswith((*QUERIED, "report.xlsx")):
            yield Visit(route, address)
        for query in QUERIES.get(route, ()):
            yield Visit(f"{route}?{query}", f"{address}?{query.format(**values)}")
        if route.endswith("/expand/"):
            yield from _walk(client, route.removesuffix("expand/"))


def _walk(client: Client, graph: str) -> Iterator[Visit]:
    """From the first node that a search lists, if the graph exists."""
    found = client.get(f"/{graph}search/")
    if found.status_code == 200:
        node = found.json()["entries"][0]["node"]["id"]
        yield (expanding := Visit(f"{graph}expand/", f"/{graph}expand/?node={node}"))
        way = expanding.pay(client).json()["branches"][0]
        query = f"node={node}&edge={way['edge']}&label={way['label']}&outward={str(way['outward']).lower()}"
        yield Visit(f"{graph}branch/", f"/{graph}branch/?{query}")


def _parameters() -> dict[str, object]:
    table = Content.of(Draft.objects.filter(filename=TABLE, guide=GUIDE).latest("created_at"))
    message = Message.objects.filter(kind=Message.Kind.STAFF).latest("pk")
    latest: dict[str, type[Model]] = {
        "operation_id": Operation,
        "reply_id": StaffReply,
        "letter_id": Letter,
        "batch_id": Batch,
        "department_id": Department,
        "report_id": Report,
        "run_id": Run,
        "job_id": Job,
    }
    return {name: model._default_manager.latest("pk").pk for name, model in latest.items()} | {
        "draft_id": table.draft.pk,
        "version_id": table.live.pk,
        "row_id": next(iter(table.rows)),
        "ticket_id": message.ticket_id,
        "message_id": message.pk,
        "suffix": "xlsx",
    }


def _stock_object(route: str) -> dict[str, object]:
    for model in STOCK:
        if route.startswith(f"admin/{model._meta.app_label}/{model._meta.model_name}/"):
            return dict.fromkeys(("object_id", "id"), model._default_manager.earliest("pk").pk)
    return {}
