from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from chatbot.locks import lock


def migrate_if_needed() -> None:
    with lock("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)
