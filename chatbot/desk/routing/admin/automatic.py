"""How well the model measures, and whether the office lets it assign by itself."""

from django import forms
from django.contrib import messages
from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from chatbot.desk.routing import examples
from chatbot.desk.routing.admin.pages import routing_page
from chatbot.desk.routing.assigning import is_braked
from chatbot.desk.routing.models import Decision, Policy
from chatbot.desk.routing.training import FEWEST_EXAMPLES
from chatbot.guides import roles
from chatbot.guides.admin.pages import show, user_of
from chatbot.training import jobs
from chatbot.training.models import Job, ModelVersion

PAGE = "admin:routing_policy_changelist"


class PolicyForm(forms.Form):
    precision = forms.TypedChoiceField(choices=Policy.Precision.choices, coerce=int)


@routing_page(roles.ROUTING, "GET", "POST")
def policy(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if (form := PolicyForm(request.POST)).is_valid():
            Policy.objects.create(**form.cleaned_data, author=user_of(request))
            messages.success(request, _("The choice is saved."))
        else:
            messages.error(request, _("Choose one of the three."))
        return redirect(PAGE)
    model = ModelVersion.objects.filter(part=jobs.ROUTING, problem="").order_by("pk").last()
    figures = model.figures["tickets"] if model else {}
    shares = figures.get("automatic", {})
    return show(
        request,
        "routing/automatic.html",
        str(_("Automatic assignment")),
        model=model,
        figures=figures,
        policy=(chosen := Policy.current()),
        braked=is_braked(chosen.precision),
        options=[(value, label, shares.get(str(value))) for value, label in Policy.Precision.choices],
        examples=examples.settled_tickets().count() + examples.settled_letters().count(),
        fewest=FEWEST_EXAMPLES,
        job=Job.objects.filter(part=jobs.ROUTING).order_by("pk").last(),
        unfinished=jobs.UNFINISHED,
        tally=Decision.objects.filter(department__isnull=False).aggregate(
            made=Count("pk"),
            checked=Count("pk", filter=Q(reviewed=True)),
            kept=Count("pk", filter=Q(reviewed=True, department=F("ticket__department"))),
        ),
    )


@routing_page(roles.ROUTING, "POST")
def train(request: HttpRequest) -> HttpResponse:
    jobs.request_training(jobs.ROUTING)
    return redirect(PAGE)
