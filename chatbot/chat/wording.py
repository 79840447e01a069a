"""The sentence that opens each reply. Nothing here states a rule: only the guide does that."""

from typing import Any

from django.utils.translation import gettext_lazy as _

SECTION_TITLES = {
    "conditions": _("Conditions"),
    "materials": _("Materials"),
    "procedure": _("Procedure"),
    "location": _("Where to go"),
    "method_time": _("Method and time"),
    "fee": _("Fee"),
    "phone": _("Phone"),
    "legal_basis": _("Legal basis"),
}
SILENCES = {
    "proxy": _("The guide does not say whether someone else may apply for you."),
    "rush": _("The guide does not say whether this can be sped up."),
    "progress": _("The guide does not say how to check an application's progress."),
}
REASONS = {
    "which_item": _("Which of these do you mean?"),
    "which_case": _("The rules depend on your situation. Which one is yours?"),
    "which_district": _("The rules differ by district. Where will you apply?"),
    "which_version": _("The guide has several entries under this name. Which one fits?"),
    "no_guide": _("No guide has been published yet, so I cannot answer. Please ask the office."),
    "no_match": _(
        "I could not find this in the guide. Try other words, browse the services, or ask the office."
    ),
    "not_covered": _("This guide does not cover that service. Please ask the office."),
    "no_subject": _("Which service is this about? Name it, or browse the services."),
    "none_of_these": _("Sorry about that. Try other words, browse the services, or ask the office."),
    "withdrawn": _("That entry is no longer in the guide. Please ask again, or ask the office."),
    "unrelated": _("I can only answer questions about the services in this office's guide."),
    "office_info": _("Here is what the office has published about its hours and how to reach it."),
    "progress": _("I cannot look up an application. Please ask the office where you filed it."),
    "complaint": _(
        "I am sorry for the trouble. I cannot take complaints here: please tell the office directly."
    ),
    "human": _("I am an automatic assistant. To talk to a person, please call or visit the office."),
    "greeting": _("Hello! What would you like to get done?"),
    "thanks": _("You are welcome. Ask again any time."),
    "empty": _("Please type a question first."),
    "too_long": _("That is too long. Please keep it within 1,000 characters."),
    "malformed": _("I could not read that message. Please send it again."),
    "rate_limited": _("That is too many questions at once. Please wait a minute, then ask again."),
    "busy": _("Many people are asking right now. Please try again in a moment."),
    "error": _("Something went wrong on our side, so I have no answer. Please try again, or ask the office."),
}


def section_title(key: str) -> str:
    return str(SECTION_TITLES.get(key, key))


def message(reply: dict[str, Any], office: dict[str, Any] | None) -> str:
    status, reason = reply["status"], reply["reason"]
    if status == "answer":
        return _gaps(reply) or _lead(reply)
    if reply.get("replies"):
        return str(_("I found no answer in the guide. Staff gave this reply to a similar question."))
    if status == "related":
        return str(_("I found no answer in the guide. Staff pointed to these for a similar question."))
    if reason == "office_info" and not office:
        return str(_("The office has not entered its hours, address or phone here, so I cannot tell you."))
    if reason == "not_covered" and reply["service"]:
        return (
            _("You seem to be asking about “%s”, which this guide does not cover. Please ask the office.")
            % (reply["service"])
        )
    return str(REASONS.get(reason) or REASONS["which_item" if status == "ask" else "no_match"])


def _lead(reply: dict[str, Any]) -> str:
    if "conditions" in reply["asked"]:
        return str(_("Please check your situation against the guide's conditions. The office decides."))
    return str(_("The guide says:") if reply["asked"] else _("Here is the guide's entry:"))


def _gaps(reply: dict[str, Any]) -> str:
    sentences = [str(SILENCES[key]) for key in reply["silent_on"] if key in SILENCES]
    if reply["missing"]:
        titles = str(_("”, “")).join(section_title(key) for key in reply["missing"])
        sentences.insert(0, _("The guide does not state “%s” for this service.") % titles)
    if not sentences:
        return ""
    if "conditions" in reply["missing"] and reply["sections"]:
        sentences.append(str(_("What follows does not mean that you qualify.")))
    sentences.append(str(_("Please confirm with the office.")))
    # Chinese puts no space between sentences.
    return " ".join(sentences).replace("。 ", "。")
