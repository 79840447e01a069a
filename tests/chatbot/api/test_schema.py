"""Schemathesis holds every operation to the OpenAPI document, with good input and with bad.

SCHEMA_EXAMPLES=100 makes the search longer.
"""

import os

import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from chatbot.chat.service import take_turn
from chatbot.desk.tickets import asking
from chatbot.guides.drafts.uploading import start_upload
from chatbot.guides.stored import live_release
from chatbot.security import api_tokens
from chatbot.training.jobs import request_training
from kg.export import to_csv
from tests.chatbot.guides.office import FEE_QUESTION, NAME, ROWS

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# For each operation, of good input and of bad. Set it higher for a longer search.
EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", 5))
QUICK = settings(
    max_examples=EXAMPLES,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def test_every_operation_keeps_to_the_document(publish_rows, admin_user, subtests):
    publish_rows(ROWS, NAME)
    chat = take_turn(FEE_QUESTION)
    ticket = asking.open_ticket(chat["conversation"], "养犬证怎么办", sender="")
    draft = start_upload(to_csv(ROWS).encode(), "指南.csv", NAME, admin_user)
    # Random ids and tokens would only ever be answered with 404.
    real = {
        "draft_id": str(draft.pk),
        "operation_id": draft.operations.get().pk,
        "release": live_release(),
        "ticket_id": ticket.pk,
        "job_id": request_training().pk,
        "conversation": chat["conversation"],
        "ticket": asking.token_of(ticket),
    }
    headers = {"Authorization": f"Bearer {api_tokens.issue(admin_user, 'schema')}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    schema.validate()
    operations = [found.ok() for found in schema.get_all_operations()]
    statuses = set()

    def check(case, *, with_real):
        for values in (case.path_parameters, case.body) if with_real else ():
            if isinstance(values, dict):
                values.update({name: real[name] for name in values.keys() & real.keys()})
        response = case.call(headers=headers)
        case.validate_response(response, checks=CHECKS)
        statuses.add((case.operation.label, response.status_code < 300))

    # What deletes comes last, or the others would find nothing.
    for operation in sorted(operations, key=lambda each: each.path.endswith(("delete", "forget", "discard"))):
        with subtests.test(operation.label):

            @seed(7)
            @QUICK
            @given(operation.as_strategy())
            def good(case):
                check(case, with_real=True)

            @seed(7)
            @QUICK
            @given(operation.as_strategy(GenerationMode.NEGATIVE))
            def bad(case):
                check(case, with_real=False)

            good()
            if operation.body or list(operation.query):
                bad()

    assert sum(succeeded for _label, succeeded in statuses) >= 0.75 * len(operations)
