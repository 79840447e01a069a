"""Checks of this host, which need no database."""

import shutil
from uuid import uuid4

from django.conf import settings
from django.core import checks
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from chatbot.ops.doctor.findings import Finding, fail, ok, warn

# A training run needs room for the encoder's download and two copies of the model.
LOW_BYTES = 2 << 30
FULL_BYTES = 100 << 20


def configuration() -> Finding:
    found = checks.run_checks(include_deployment_checks=settings.SECURE_SSL_REDIRECT)
    if faults := [fault for fault in found if fault.is_serious(checks.WARNING) and not fault.is_silenced()]:
        text = " ".join(f"{fault.id}: {fault.msg}" for fault in faults)
        return fail(text) if any(fault.is_serious() for fault in faults) else warn(text)
    if settings.DEBUG:
        return warn("WENBAN_DEBUG is on: error pages and logs can show citizens' words.")
    if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
        return warn("Without WENBAN_TRUSTED_PROXIES, everyone behind the proxy shares one rate limit.")
    return ok(f"home {settings.HOME}, {'behind TLS' if settings.SECURE_SSL_REDIRECT else 'plain HTTP'}")


def disk() -> Finding:
    folders = settings.HOME, settings.SHARED
    free, folder = min((shutil.disk_usage(folder).free, folder) for folder in folders)
    judge = fail if free < FULL_BYTES else warn if free < LOW_BYTES else ok
    return judge(f"{free / 2**30:.2f} GB free for {folder}")


def storage() -> Finding:
    name = default_storage.save(f".doctor-{uuid4().hex}", ContentFile(b"probe"))
    try:
        with default_storage.open(name) as file:
            is_same = file.read() == b"probe"
    finally:
        default_storage.delete(name)
    return ok("written and read back") if is_same else fail("A file did not come back as it was written.")
