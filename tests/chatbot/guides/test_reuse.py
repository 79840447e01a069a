"""What a new release takes over from the one before."""

from dataclasses import replace

from chatbot.guides import linking, live
from chatbot.guides.snapshot import live_snapshot
from kg.guide import Row

LOST_ID = Row("身份证", "居民身份证丢失补领", "", {"fee": "40元"})


def test_rows_are_linked_again_only_when_what_links_rest_on_changes(publish_rows, monkeypatch):
    before, linked, link = linking.links_for(publish_rows([LOST_ID])), [], linking.link_entries

    def counted(entries, *models):
        linked.append(entries[0].item)
        return link(entries, *models)

    monkeypatch.setattr(linking, "link_entries", counted)
    assert linking.links_for(publish_rows([replace(LOST_ID, cells={"fee": "20元"})])) == before != [[]]
    assert [row.cells for row in live.engine().directory.rows.values()] == [{"fee": "20元"}]
    assert linked == []

    assert linking.links_for(publish_rows([replace(LOST_ID, item="居住证丢失后的补领")])) != before
    assert linked == ["居住证丢失后的补领"]


def test_the_live_rows_are_in_memory_once(publish_rows):
    publish_rows([LOST_ID])
    (row,) = live_snapshot().rows
    assert row is live.engine().directory.rows[row.row_id]
