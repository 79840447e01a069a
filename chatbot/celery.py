"""The job queue. Its default broker is a folder, so that nothing else needs to run."""

from celery import Celery
from django.conf import settings


def _broker() -> tuple[str, dict[str, object]]:
    if settings.REDIS_URL:
        return settings.REDIS_URL, {
            "global_keyprefix": "wenban:",
            "socket_timeout": 2,
            "socket_connect_timeout": 2,
        }
    queue = settings.HOME / "queue"
    queue.mkdir(exist_ok=True)
    folders = {"data_folder_in": queue, "data_folder_out": queue, "control_folder": queue / "control"}
    return "filesystem://localhost", {name: str(folder) for name, folder in folders.items()}


_url, _options = _broker()
app = Celery("wenban", broker=_url)
app.conf.update(
    # No page waits for a broker that is down: workers find what was never sent in the database.
    broker_transport_options=_options | {"max_retries": 0},
    task_publish_retry=False,
    broker_connection_max_retries=None,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
)
app.autodiscover_tasks()
