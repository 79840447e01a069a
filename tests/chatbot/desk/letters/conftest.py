import pytest
from django.contrib.auth.models import Group
from django.test import Client

from chatbot.desk.replies import shelf
from kg.guide import Row


@pytest.fixture
def guide(publish_rows):
    shelf.forget()
    publish_rows([Row("户口注销", "死亡注销", cells={"materials": "死亡证明", "phone": "0539-8120110"})])


@pytest.fixture
def as_role(guide, django_user_model):
    def log_in(role):
        user, client = django_user_model.objects.create_user(role, is_staff=True), Client()
        user.groups.add(Group.objects.get(name=role))
        client.force_login(user)
        return client

    return log_in
