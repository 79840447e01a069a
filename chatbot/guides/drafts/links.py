"""Each row's catalogue services and hint, as the draft would publish them."""

from dataclasses import dataclass

from chatbot.guides.drafts.content import Content
from kg.guide import Row
from nlp.catalogue.entries import Link
from nlp.catalogue.linking import hint_for
from nlp.catalogue.services import SERVICES

# Those that most need a look come first.
STATES = ("doubtful", "guessed", "unlinked", "confirmed")


@dataclass(frozen=True, slots=True)
class RowLinks:
    row: Row
    state: str
    links: list[Link]
    own_hint: str | None

    @property
    def services(self) -> dict[str, str]:
        return {link.service: SERVICES[link.service].name for link in self.links}

    @property
    def hint(self) -> str:
        return hint_for(self.links) if self.own_hint is None else self.own_hint


def links_of(content: Content, row: Row) -> RowLinks:
    if row.row_id in content.links:
        state, links = "confirmed", [Link(key) for key in content.links[row.row_id] if key in SERVICES]
    else:
        guessed = content.draft.findings.get("links", {}).get(row.row_id, ())
        links = [Link(key, sure) for key, sure in guessed if key in SERVICES]
        state = "unlinked" if not links else "guessed" if all(link.sure for link in links) else "doubtful"
    return RowLinks(row, state, links, content.hints.get(row.row_id))


def count_doubtful(content: Content) -> int:
    """Names. Only a row with a guess is looked at, since every tab of a draft shows this."""
    rows = (
        content.rows[row_id] for row_id in content.draft.findings.get("links", ()) if row_id in content.rows
    )
    return len({row.name for row in rows if links_of(content, row).state == "doubtful"})


def all_links(content: Content) -> list[RowLinks]:
    """One for each name."""
    named = {row.name: row for row in content.rows.values()}
    found = (links_of(content, row) for row in named.values())
    return sorted(found, key=lambda links: STATES.index(links.state))
