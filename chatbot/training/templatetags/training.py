from typing import Any

from django import template

from chatbot.training import jobs
from chatbot.training.admin.wording import described
from chatbot.training.models import Job

register = template.Library()


@register.inclusion_tag("training/parts/latest.html")
def latest_training() -> dict[str, Any]:
    """For the front page: runs start by themselves, so no one would look for one that failed."""
    job = Job.objects.filter(part=jobs.UNDERSTANDING).order_by("pk").last()
    return described(job) if job and job.state in (*jobs.UNFINISHED, Job.State.FAILED) else {}
