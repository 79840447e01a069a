"""What the page and the command say about an import."""

from django.utils.translation import gettext as _

from chatbot.desk.letters.publishing import Outcome
from chatbot.desk.letters.screening import Obstacle


def import_summary(read: int, added: int) -> str:
    return _("Letters added: %(added)s. There already: %(known)s.") % {"added": added, "known": read - added}


def publishing_summary(outcome: Outcome) -> str:
    return _(
        "Published: %(published)s. Renewed: %(renewed)s. Left as they were: %(left)s. "
        "Skipped: %(says_little)s that do not stand alone, %(personal)s that may hold personal details, "
        "%(too_long)s too long."
    ) % (vars(outcome) | {obstacle.value: outcome.skipped[obstacle] for obstacle in Obstacle})
