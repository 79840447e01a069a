from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.urls import reverse

from chatbot.chat.models import Office
from chatbot.desk.tickets.models import Department
from chatbot.guides import roles
from chatbot.guides.admin.navigation import sidebar
from kg.guide import Row


def links_for(request, user):
    request.user = user
    return [item["link"] for group in sidebar(request) for item in group["items"]]


def test_every_registered_page_has_one_link(rf, admin_user):
    Department.objects.bulk_create([Department(name="公安局"), Department(name="教育局")])
    request = rf.get(reverse("admin:index"))
    links = links_for(request, admin_user)
    registered = {model["admin_url"] for app in admin.site.get_app_list(request) for model in app["models"]}
    assert registered <= set(links)
    assert len(links) == len(set(links))


def test_staff_get_tickets_first_and_only_links_that_open(rf, client, sample_guide):
    user = User.objects.create(username="窗口", is_staff=True)
    user.groups.add(Group.objects.get(name=roles.STAFF))
    client.force_login(user)
    links = links_for(rf.get(reverse("admin:index")), user)
    assert links[0] == "/admin/tickets/ticket/"
    assert {client.get(link).status_code for link in links} == {200}


def test_the_overview_asks_for_the_office_profile_until_there_is_one(publish_rows, admin_client):
    publish_rows([Row(category="", item="养犬登记", cells={"fee": "不收费"})])
    assert "填写单位信息" in admin_client.get("/admin/").text
    Office.objects.create(phone="0000-5550101")
    assert "填写单位信息" not in admin_client.get("/admin/").text
