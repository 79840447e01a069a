import ast
import re

import polib
import pytest
from django.conf import settings
from django.utils.translation.template import templatize

CATALOGUES = sorted(settings.PACKAGE.rglob("zh_Hans/LC_MESSAGES/django.po"))
TEMPLATE_CALL = re.compile(r"""(?:gettext|_)\(u?('(?:[^'\\]|\\.)*'|"[^"]*")\)""")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd]")


def messages_in_source() -> set[str]:
    found = set()
    for file in settings.PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("_" | "gettext" | "gettext_lazy"), [ast.Constant(str(message))]):
                    found.add(message)
    for file in (settings.ASSETS / "templates").rglob("*.html"):
        found.update(map(ast.literal_eval, TEMPLATE_CALL.findall(templatize(file.read_text("utf-8")))))
    return found


@pytest.fixture(scope="module")
def entries():
    return [entry for path in CATALOGUES for entry in polib.pofile(path).translated_entries()]


def test_every_message_has_its_chinese_and_none_is_left_over(entries):
    own = {entry.msgid for entry in entries if entry.tcomment not in ("django", "django-unfold")}
    assert own == messages_in_source()


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parents[3].name)
def test_the_compiled_catalogue_is_up_to_date(path):
    compiled, source = polib.mofile(str(path.with_suffix(".mo"))), polib.pofile(path).translated_entries()
    assert {entry.msgid: entry.msgstr for entry in compiled} == {
        entry.msgid: entry.msgstr for entry in source
    }


def test_translations_keep_their_placeholders(entries):
    for entry in entries:
        assert sorted(PLACEHOLDER.findall(entry.msgid)) == sorted(PLACEHOLDER.findall(entry.msgstr))
