"""Crawls the whole site of an office whose every text is odd. Pages and downloads join by being linked."""

import csv
import io
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import lxml.html
import openpyxl
from django.test import Client
from django.urls import resolve

from benchmarks.office.routes import address_for, routes
from chatbot.chat.service import take_turn
from chatbot.guides.snapshot import live_snapshot
from chatbot.security import api_tokens
from tests.chatbot.security import world as worlds
from tests.chatbot.security.world import MARK, ODD

# The admin's policy allows eval, so text in one of these attributes would run.
EXPRESSIONS = ("x-", "@", ":", "hx-on", "hx-vals", "hx-trigger", "on")
INLINE = """//script[not(@src) and not(contains(@type, 'json'))] | //style | //*[@style]
    | //*[@*[starts-with(name(), 'on')]]"""


def crawl(client, addresses):
    """One visit that succeeds for each route and set of query parameters."""
    seen, served = set(), set()
    while addresses:
        parts = urlsplit(address := addresses.pop())
        kind = (resolve(parts.path).route, frozenset(parse_qs(parts.query)))
        if address in seen or kind in served:
            continue
        seen.add(address)
        response = client.get(address)
        if response.status_code != 200:
            continue
        served.add(kind)
        page = (
            lxml.html.fromstring(response.text)
            if "html" in response["Content-Type"] and response.text.strip()
            else None
        )
        yield address, response, page
        if page is not None:
            links = [urljoin(address, link) for link in page.xpath("//a/@href")]
            addresses += [link for link in links if link.startswith("/admin/")]
            addresses += [f"{parts.path}?{urlencode({'q': ODD})}"] * len(page.xpath("//input[@name='q']"))


def check_page(address, page):
    for element in page.iter("*"):
        assert MARK not in (element.tag, *element.attrib), address
        assert not any(MARK in value for name, value in element.items() if name.startswith(EXPRESSIONS)), (
            address
        )
    assert not page.xpath(INLINE), f"The content policy refuses something in {address}"
    assert f"{ODD[:-7]}49" not in page.text_content(), address


def cells_of(response):
    """Each cell of a download, and whether a spreadsheet would run it."""
    if "csv" in response["Content-Type"]:
        rows = csv.reader(io.StringIO(response.getvalue().decode("utf-8-sig")))
        return [(cell, cell.lstrip().startswith(("=", "+", "@"))) for row in rows for cell in row]
    book = openpyxl.load_workbook(io.BytesIO(response.getvalue()))
    return [(str(cell.value), cell.data_type == "f") for sheet in book for row in sheet for cell in row]


def test_markup_cypher_and_formulas_stay_text_everywhere(transactional_db):
    world = worlds.build()
    client = Client(headers={"Authorization": f"Bearer {api_tokens.issue(world.owner, 'crawl')}"})
    client.force_login(world.owner)
    start = [address_for(route, world.known) for route in routes()]
    start += [f"/card/?row={world.known['row_id']}", "/admin/search/?s=1&extended=1"]
    pages, downloads = set(), set()

    for address, response, page in crawl(client, start):
        assert response["X-Content-Type-Options"] == "nosniff"
        if page is not None:
            check_page(address, page)
            pages |= {address} if ODD in page.text_content() else set()
        elif any(kind in response["Content-Type"] for kind in ("csv", "spreadsheet")):
            cells = cells_of(response)
            assert not [text for text, runs in cells if runs], address
            downloads |= {address} if any(ODD in text for text, _ in cells) else set()

    # The crawl did meet the text.
    assert len(pages) >= 20 and len(downloads) >= 2

    for row in live_snapshot().rows:
        take_turn(row.title)
        reply = take_turn("", choice=row.row_id)
        assert (reply["item"], {part["key"]: part["text"] for part in reply["sections"]}) == (
            row.item,
            row.cells,
        )
