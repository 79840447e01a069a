"""What the pages that take a file share."""

from django.conf import settings
from django.utils.translation import get_language

from kg.readers import MAX_BYTES, GuideError, Notice

MEGABYTES = MAX_BYTES // 2**20


def worded(said: GuideError | Notice) -> str:
    """What a reader said of a file, in the active language."""
    return said.message(get_language() or settings.LANGUAGE_CODE)


def too_large() -> str:
    return worded(GuideError("too_large", params={"limit": MEGABYTES}))


def upload_limits() -> dict[str, object]:
    """For a file field, whose script refuses a large file before it is sent."""
    return {"bytes": MAX_BYTES, "megabytes": MEGABYTES, "too_large": too_large()}
