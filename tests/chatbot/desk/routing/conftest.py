from dataclasses import asdict
from itertools import count

import pytest
from django.contrib.auth.models import Group

from chatbot.desk.letters.models import Batch, Letter
from chatbot.desk.routing.advising import ROUTER
from chatbot.desk.tickets.models import Department, Ticket
from chatbot.guides import roles
from tests.routing_office import SUBJECTS, office_letters


@pytest.fixture(autouse=True)
def no_model_yet():
    ROUTER.forget()
    yield
    ROUTER.forget()


@pytest.fixture
def departments(db):
    return {name: Department.objects.create(pk=pk, name=name) for pk, name in enumerate(SUBJECTS, 9001)}


@pytest.fixture
def ticket(db):
    keys = count()
    return lambda question, **fields: Ticket.objects.create(key=next(keys), question=question, **fields)


@pytest.fixture
def sign_in(client, django_user_model):
    def sign_in(role=roles.STAFF):
        user = django_user_model.objects.create_user(role, is_staff=True)
        user.groups.add(Group.objects.get(name=role))
        client.force_login(user)
        return user

    return sign_in


@pytest.fixture
def letters(departments):
    """With the same numbers in every test, by which a model knows those that it has learnt."""
    batch = Batch.objects.create(filename="letters.jsonl")
    Letter.objects.bulk_create(
        Letter(pk, batch.pk, fingerprint=pk, **asdict(each) | {"department": departments[each.department]})
        for pk, each in enumerate(office_letters(), 9001)
    )
