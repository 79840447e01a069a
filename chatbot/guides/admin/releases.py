from django import forms
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from chatbot.guides import history, roles
from chatbot.guides.admin.audit_log import summary
from chatbot.guides.admin.pages import page, paged, show, user_of
from chatbot.guides.models import AuditEntry, GuideVersion, Release
from chatbot.guides.stored import live_release


class RollBackForm(forms.Form):
    seen = forms.IntegerField()


@page(roles.VIEW)
def listing(request: HttpRequest) -> HttpResponse:
    names = Prefetch("guides", GuideVersion.objects.only("name").order_by("name"))
    releases = paged(request, Release.objects.order_by("-pk").prefetch_related(names))
    entries = AuditEntry.objects.filter(release__in=[release.pk for release in releases])
    made_by = {entry.release: entry for entry in entries.exclude(action=AuditEntry.Action.ROLL_BACK)}
    lines = [
        {"release": release, "entry": (entry := made_by.get(release.pk)), "summary": entry and summary(entry)}
        for release in releases
    ]
    return show(request, "releases", _("Release history"), page=releases, lines=lines, live=live_release())


@page(roles.PUBLISH, "POST")
def roll_back(request: HttpRequest, release: int) -> HttpResponse:
    form = RollBackForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    wanted = get_object_or_404(Release, pk=release)
    operation = history.request_roll_back(wanted, seen=form.cleaned_data["seen"], author=user_of(request))
    return redirect("guides:operation", operation.pk)
