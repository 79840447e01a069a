"""One form writes a reply or a note, renews it, and reviews it after its row has changed."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chatbot.desk.replies.admin.rows import row_choices
from chatbot.desk.replies.models import MAX_QUESTION, MAX_TEXT, StaffReply
from chatbot.desk.replies.publishing import USUAL_LIFE, publish_reply
from chatbot.desk.tickets.models import Department
from chatbot.guides import live, roles
from chatbot.guides.admin.pages import go_back, page, show, user_of
from nlp.comments.standing import stands_alone


class ReplyForm(forms.Form):
    question = forms.CharField(
        label=_("The question"),
        help_text=_(
            "Every citizen may read it. Keep it short and general: questions are matched against it."
        ),
        max_length=MAX_QUESTION,
        widget=forms.Textarea({"rows": 2}),
    )
    text = forms.CharField(label=_("The reply"), max_length=MAX_TEXT, widget=forms.Textarea({"rows": 6}))
    pinned = forms.TypedChoiceField(
        label=_("Where it shows"),
        choices=[
            (False, _("For similar questions that the guide cannot answer")),
            (True, _("As a note on the row's card")),
        ],
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
    )
    row_id = forms.CharField(
        label=_("Row that it rests on"),
        help_text=_("A note needs one. If the row changes, citizens stop seeing this until it is reviewed."),
        required=False,
    )
    department = forms.ModelChoiceField(
        Department.objects.all(), label=_("Department"), required=False, empty_label=_("Not shown")
    )
    expires_on = forms.DateField(label=_("Shown until"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    confirmed = forms.BooleanField(label=_("I have checked: these are not personal details"), required=False)
    # A review holds only for the guide that was on the page.
    release = forms.IntegerField(required=False)


@page(roles.REPLIES, "GET", "POST")
def edit_reply(
    request: HttpRequest, reply_id: int | None = None, draft: StaffReply | None = None
) -> HttpResponse:
    reply = (draft or StaffReply()) if reply_id is None else get_object_or_404(StaffReply, pk=reply_id)
    engine, today = live.engine(), timezone.localdate()
    initial = model_to_dict(reply)
    if reply.pk is None or reply.expires_on < today:
        initial["expires_on"] = today + USUAL_LIFE
    form = ReplyForm(request.POST or None, initial=initial, label_suffix="")
    if form.is_valid():
        fields = dict(form.cleaned_data)
        try:
            if fields.pop("release") != engine.release and fields["row_id"]:
                raise ValidationError(_("The guide changed just now. Read the row again, then publish."))
            publish_reply(**fields, author=user_of(request), replacing=reply)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("Published. Citizens see it from now on."))
            return go_back(request, "admin:replies_staffreply_changelist")
    row_id = form["row_id"].value() or ""
    return show(
        request,
        "replies/editing.html",
        str(_("Publish a reply or note")),
        form=form,
        reply=reply,
        card=engine.card(row_id, today) if row_id else None,
        release=engine.release,
        says_little=draft and not (draft.pinned or stands_alone(form["text"].value() or "")),
        doubtful=form.has_error("__all__", "doubtful"),
        **row_choices(request, engine.directory.rows, row_id),
    )
