"""The replies that citizens may be shown, as the retriever reads them."""

from collections.abc import Iterator, Sequence

from chatbot.desk.replies.models import StaffReply, in_force, stamp_of
from chatbot.desk.replies.ranking import Entry, Ranking


def _revisions() -> dict[int, int]:
    return dict(in_force().filter(pinned=False).values_list("pk", "revision"))


def _entries(keys: Sequence[int]) -> Iterator[Entry]:
    rows = StaffReply.objects.filter(pk__in=keys).values_list(
        "pk", "question", "letter__title", "letter__text", "text"
    )
    for key, question, title, body, text in rows:
        yield Entry(key, f"{question or title}\n{body or ''}".strip(), text)


ranking = Ranking(lambda: stamp_of(StaffReply.objects.all()), _revisions, _entries)
