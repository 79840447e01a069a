"""The figures of a day or a period, under the names that the page and the workbook share."""

from django.utils.translation import gettext_lazy as _

from chatbot.desk.reports.accuracy import Accuracy
from chatbot.desk.reports.tally import Tally

Figures = dict[str, float | None]

OUTCOMES = {
    "answer": _("Answered from the guide"),
    "gap": _("Entry found, part not stated"),
    "ask": _("Asked which is meant"),
    "related": _("Shown similar answers"),
    "none": _("Not answered"),
    "unrelated": _("Declined as unrelated"),
    "office_info": _("Asked how to reach the office"),
    "error": _("Server errors"),
    "small_talk": _("Greetings, thanks and empty messages"),
}
TITLES = {
    "messages": _("Messages received"),
    "conversations": _("Conversations started"),
    **OUTCOMES,
    "questions": _("Messages other than greetings, thanks and empty ones"),
    "answered_share": _("Answered from the guide, of those messages (%)"),
    "helpful": _("Rated helpful"),
    "unhelpful": _("Rated not helpful"),
    "helpful_share": _("Helpful, of all ratings (%)"),
    "median": _("Median reply time (ms)"),
    "p95": _("95th percentile reply time (ms)"),
    "checked": _("Sampled answers checked"),
    "right": _("Sampled answers found right"),
    "accuracy": _("Estimated accuracy (%)"),
    "low": _("Lower end of the 95% interval (%)"),
    "high": _("Upper end of the 95% interval (%)"),
}


def figures_of(tally: Tally) -> Figures:
    outcomes, ratings = tally["outcomes"], tally["ratings"]
    questions = outcomes.total() - outcomes["small_talk"]
    return {
        "messages": outcomes.total(),
        "conversations": tally["conversations"].total(),
        **{key: outcomes[key] for key in OUTCOMES},
        "questions": questions,
        "answered_share": percent(outcomes["answer"], questions),
        "helpful": ratings["helpful"],
        "unhelpful": ratings["unhelpful"],
        "helpful_share": percent(ratings["helpful"], ratings.total()),
        "median": tally.milliseconds(0.5),
        "p95": tally.milliseconds(0.95),
    }


def accuracy_figures(accuracy: Accuracy) -> Figures:
    low, high = accuracy.interval()
    estimate = percent(accuracy.right, accuracy.checked)
    return {
        "checked": accuracy.checked,
        "right": accuracy.right,
        "accuracy": estimate,
        "low": low,
        "high": high,
    }


def percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 1) if whole else None
