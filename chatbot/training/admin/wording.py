"""Names for the codes that the training pages show."""

from django.utils.translation import gettext_lazy as _

from chatbot.chat.wording import SECTION_TITLES
from chatbot.training.models import Job, ModelVersion
from nlp.catalogue.services import SECTION_INTENTS

INTENT_TITLES = {
    **{intent: SECTION_TITLES[intent] for intent in SECTION_INTENTS},
    "unclear": _("No section named"),
    "unrelated": _("Unrelated questions"),
}
PARTS = {
    "understanding": _("Understanding questions"),
    "comments": _("Ranking staff replies"),
    "routing": _("Routing tickets"),
    "extraction": _("Reading prose"),
    "incidents": _("Incident reports"),
}
JOB_STATES: dict[str, tuple[object, str]] = {
    Job.State.QUEUED: (_("Waiting to start"), "info"),
    Job.State.RUNNING: (_("Training now"), "info"),
    Job.State.DONE: (_("Finished"), "good"),
    Job.State.FAILED: (_("Training failed"), "bad"),
    Job.State.CANCELLED: (_("Cancelled"), ""),
}
# A job's message is written for a terminal, in English. By the words that it holds:
EXPLANATIONS = {
    "held-out AUC": _("The new model went live."),
    " is live: ": _("The new model did at least as well, and went live."),
    "The live model stays": _("The new model did no better, so the live one stayed."),
    "Too few letters": _("There are too few letters to learn from. Import more first."),
    "No guide is live": _("No guide was live. Publish one first."),
    "`train` extra": _("The starter has learnt every label, but the training software is not installed."),
    "WENBAN_ENCODER": _("The pretrained model could not be loaded. Check the network or WENBAN_ENCODER."),
    "was killed": _("The server stopped during the training."),
    "ended with code": _("The training process was ended. The machine may have run out of memory."),
}


def described(job: Job) -> dict[str, object]:
    state, tone = JOB_STATES[job.state]
    why = next((text for words, text in EXPLANATIONS.items() if words in job.message), "")
    return {"job": job, "part": PARTS.get(job.part, job.part), "state": state, "tone": tone, "why": why}


def model_name(model: ModelVersion | None) -> str:
    return str(_("Model #%s") % model.pk if model else _("Starter model"))
