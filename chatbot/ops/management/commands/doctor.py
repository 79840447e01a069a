from collections.abc import Callable
from typing import Any

from django.core.management import CommandError

from chatbot import commands
from chatbot.ops.doctor import host, office, services
from chatbot.ops.doctor.findings import Finding, Level, fail, warn

Check = Callable[[], Finding]

ALWAYS: dict[str, Check] = {
    "settings": host.configuration,
    "disk": host.disk,
    "files": host.storage,
    "database": services.database,
    "redis": services.redis,
    "neo4j": services.neo4j,
    "llm": services.language_model,
    "ltp": services.ltp,
}
WITH_DATABASE: dict[str, Check] = {
    "models": office.models,
    "guide": office.guide,
    "worker": office.worker,
    "training": office.training,
}


class Command(commands.Command):
    help = "Check the services, files, models, disk and worker. Exits with 1 if a check fails."

    def handle(self, *args: Any, **options: Any) -> None:
        failed: list[str] = []
        for name, check in (ALWAYS | WITH_DATABASE).items():
            if name in WITH_DATABASE and "database" in failed:
                finding = warn("Not checked: it needs the database.")
            else:
                finding = _run(check)
            self.stdout.write(f"{finding.level:5} {name:9} {' '.join(finding.text.split())}")
            if finding.level == Level.FAIL:
                failed.append(name)
        if failed:
            raise CommandError(f"Failed: {', '.join(failed)}.")


def _run(check: Check) -> Finding:
    try:
        return check()
    except Exception as error:  # the services' clients share no base class
        return fail(f"{type(error).__name__}: {error}")
