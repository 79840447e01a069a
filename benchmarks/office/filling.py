from collections.abc import Callable

from benchmarks.office import chats, desk, guides, learning
from benchmarks.office.plan import Size, Texts
from chatbot.chat.models import Office


def fill(size: Size, texts: Texts, progress: Callable[[str], object] = str) -> None:
    """Adds to whatever the office holds, in bulk where the product would go one by one."""
    Office.objects.get_or_create(name="政务服务中心")
    users = desk.add_accounts(size.accounts)
    progress("guide")
    live = guides.publish_guide(texts.rows, size.rows)
    guides.add_history(size, live, users)
    progress("drafts")
    draft = guides.add_drafts(size, live, users)
    progress("merges")
    guides.add_merges(size.merges, draft)
    progress("turns")
    chats.add_turns(texts.questions, size.turns, [row.row_id for row in live.rows])
    progress("labels")
    learning.add_labelled(size.labels, texts, live.rows)
    learning.add_runs(size, live.rows, users)
    progress("tickets and letters")
    desk.add_departments(size.departments)
    desk.add_tickets(size, texts, users)
    desk.add_letters(size, texts, users)
    progress("incidents")
    learning.add_incidents(size.incidents, texts)
