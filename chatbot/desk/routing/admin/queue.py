"""One ticket at a time, with three departments to choose from."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from chatbot.desk.routing import assigning
from chatbot.desk.routing.admin.pages import routing_page
from chatbot.desk.routing.reasons import choices_for
from chatbot.desk.tickets.models import Department, Ticket
from chatbot.guides import roles
from chatbot.guides.admin.pages import go_back, show, user_of


class ChoiceForm(forms.Form):
    department = forms.ModelChoiceField(Department.objects.all())
    seen = forms.IntegerField(required=False)


class PlaceForm(forms.Form):
    after = forms.IntegerField(min_value=0, max_value=2**62)


@routing_page(roles.TICKETS)
def next_ticket(request: HttpRequest) -> HttpResponse:
    views = {
        "unassigned": (_("Unassigned"), assigning.unassigned()),
        "unchecked": (_("Assigned automatically, unchecked"), assigning.unchecked()),
    }
    only = "unchecked" if request.GET.get("only") == "unchecked" else "unassigned"
    place = PlaceForm(request.GET)
    after = place.cleaned_data["after"] if place.is_valid() else 0
    counts = {key: tickets.count() for key, (_title, tickets) in views.items()}
    return show(
        request,
        "routing/queue.html",
        _("Assign tickets"),
        only=only,
        views=[(key, title, counts[key]) for key, (title, _tickets) in views.items()],
        ticket=views[only][1].filter(pk__gt=after).order_by("pk").first(),
        waiting=counts[only],
        departments=Department.objects.all(),
    )


@routing_page(roles.TICKETS)
def choices(request: HttpRequest, ticket_id: int) -> HttpResponse:
    """A part of a page, fetched apart because the first call in a process loads the model."""
    ticket = get_object_or_404(Ticket, pk=ticket_id)
    context = {
        "ticket": ticket,
        "unchecked": assigning.unchecked().filter(pk=ticket_id).exists(),
        "choices": choices_for(ticket, with_letters=request.user.has_perm(roles.LETTERS)),
    }
    return render(request, "routing/choices.html", context)


@routing_page(roles.TICKETS, "POST")
def choose(request: HttpRequest, ticket_id: int) -> HttpResponse:
    form = ChoiceForm(request.POST)
    try:
        if not form.is_valid():
            raise ValidationError(_("That department is no longer available."))
        assigning.choose(ticket_id, **form.cleaned_data, author=user_of(request))
    except ValidationError as error:
        messages.error(request, error.message)
    except Ticket.DoesNotExist:
        messages.error(request, _("The citizen has deleted that ticket."))
    else:
        done = {"number": ticket_id, "department": form.cleaned_data["department"]}
        messages.success(request, _("Ticket no. %(number)s goes to %(department)s.") % done)
    return go_back(request, "admin:routing_decision_changelist")
