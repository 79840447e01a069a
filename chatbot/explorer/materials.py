"""Answers "which services need this material?". Merges are read at each question, so they need no publish."""

import re

from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.explorer.findings import Entry, Finding
from chatbot.explorer.scopes import Opened
from chatbot.fusion.merges import material_merges, names_of
from kg.exploring.explorer import SEARCH_PAGE
from kg.exploring.needs import services_needing
from kg.materials import materials_in

_ASKING = re.compile(
    r"^(?:请问)?(?:有|办理?)?(?:哪些|什么)(?:事项|业务|服务|情形|事)(?:会|都)?(?:需要|要|用到)(?:用到?|提供|提交|带)?"
    r"|[呢吗?？。\s]+$"
)


def find_needs(opened: Opened, text: str, skip: int = 0) -> Finding:
    name, merges = text, material_merges()
    if not (needs := services_needing(opened.explorer, names := names_of(name, merges))):
        # Perhaps a whole question, or a name with the marks and remarks that a cell would have.
        name = _ASKING.sub("", text)
        name = cut[0] if len(cut := materials_in(name)) == 1 else name
        needs = services_needing(opened.explorer, names := names_of(name, merges))

    used = sorted({material.caption for need in needs for material in need.materials})
    summary = _("No entry lists a material called “%s”.") % name
    if needs:
        summary = _("%(count)d entries need %(names)s.") % {"count": len(needs), "names": " = ".join(used)}
    finding, today = Finding(summary, total=len(needs)), timezone.localdate()
    for need in needs[skip : skip + SEARCH_PAGE]:
        tags = [material.caption for material in need.materials if used != [name]]
        if not opened.rows[need.row_id].valid_on(today):
            tags.append(_("Not in force today"))
        finding.entries.append(Entry(need.subject, "、".join(tags)))
        for material in need.materials:
            finding.drawing.nodes[material.id] = material
            finding.drawing.join(need.subject, "NEEDS", material)
    if name:
        holding = opened.explorer.search(name, ["Material"])[0]
        finding.similar = [material for material in holding if material.caption not in names]
    return finding
