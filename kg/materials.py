"""Cuts the names of materials out of a cell. Citizens are always shown the cell itself."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

# Anything longer is a sentence.
LONGEST = 50

_BRACKET = re.compile(r"\(([^()]*)\)")
# （推断） and （转出） belong to a name. （限随父落户） and （可承诺） are remarks on it.
_REMARK = re.compile(
    r"^(?:可|如|需|须|应|含|非必)|限|包括|除外|的$|提[供交]|原件|复印|核验|电子|正反|盖|[份张]$"
)
_SHORT_BRACKET = 8
_NUMBERING = re.compile(
    r"(?:^|(?<=[\s;。:,]))(?:\((?:\d{1,2}|[一二三四五六七八九十]{1,3})\)[.、]?"
    r"|(?:\d{1,2}|[一二三四五六七八九十]{1,3})[.、)](?!\d[寸米%])|[-•·*●■◆])"
)
_CIRCLED = re.compile("[①-⒛]")
_LINE_END = re.compile(r"[\n;。]")
# Not inside brackets or the marks of a title.
_OUTSIDE = r"(?![^()《》]{0,60}[)》])"
_CLAUSE_END = re.compile("[,:]" + _OUTSIDE)
_JOINT = re.compile(r"(、|或者?|以?及(?!其)|和|/|(?<=》)(?=《))" + _OUTSIDE)
_PAPER = re.compile(
    r"(?:(?<![论保认验公签查])证|证[明件书]|凭证|[执护]照|[照相]片|[簿薄]|户口本|[书表函卡单]|材料|资料|文件"
    r"|报告|合同|协议|章程|方案|[声说]明|回执|发票|介绍信|批复|决议|调令|名册|[原印]件|》)(?:\([^()]*\))?$"
)
_PERSON = (
    "(?:申[请报领办]人|[代经]办人|监护人|被?(?:委托|投靠)人|受托人|随迁人员?|当事人|本人|双方|死者|死亡公民"
    "|配偶|父母|子女|夫妻|户主)"
)
_LEAD = re.compile(r"^(?:.*[须需应的]|还|并|请)?(?:提供|提交|携带|出示)(?!的)|^.*交验")
_OWNER = re.compile(
    rf"^(?:{_PERSON}(?:[、及和或]?{_PERSON}){{0,4}}(?:的(?=.{{3}})|(?=《|居民|有效|身份证|户口|结婚证))|原(?=《))"
)
_COPIES = re.compile(
    r"(?:的|[及和或与、]?(?:原件|复印件|扫描件|电子版)|各?(?:一式)?[\d一二两三四五六]{1,2}[份张]|等)+$"
)
_NO_MATERIAL = re.compile(
    "^(?:无|暂无|略|同上)$|^(?:无[需须]|不需|详?见)|^(?:其[他它]|[相有]关|相应|申请人|的)*(?:证明)?(?:[材资]料|文件)?$"
)
_FULL_WIDTH = str.maketrans("(),:", "（），：")
_HEADING = re.compile("(?:的|之一|如下|以下.{0,4}|下列.{0,4}|包括|[所必]需材料)$")


def materials_in(cell: str) -> list[str]:
    """Each name once, in the cell's order, without numbering, remarks, owners or counts of copies."""
    return list(_materials_in(cell))


@lru_cache(maxsize=1 << 12)
def _materials_in(cell: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFKC", _CIRCLED.sub("\n", cell))
    text = _without_remarks(_NUMBERING.sub("\n", text))
    names = (_bare(piece) for line in _LINE_END.split(text) for piece in _pieces(line.strip()))
    return tuple(dict.fromkeys(name for name in names if _is_name(name)))


def _without_remarks(text: str) -> str:
    def settle(found: re.Match[str]) -> str:
        remark = len(found[1]) > _SHORT_BRACKET or _REMARK.search(found[1])
        # Full width for now, so that the next pass sees the bracket around this one.
        return "" if remark else f"（{found[1]}）"

    return _BRACKET.sub(settle, _BRACKET.sub(settle, text)).replace("（", "(").replace("）", ")")


def _pieces(line: str) -> Iterator[str]:
    """A list is cut only after a paper: 教育、培训机构登记证明 is one, and 身份证、户口簿 are two."""
    clauses = _CLAUSE_END.split(line)
    for clause in map(str.strip, clauses):
        if _HEADING.search(clause[-8:]):
            continue
        parts, piece = _JOINT.split(clause), ""
        for part, joint in zip(parts[::2], [*parts[1::2], ""], strict=True):
            piece += part
            if _PAPER.search(piece[-20:].strip()):
                yield piece
                piece = ""
            elif piece:
                piece += joint
        # On a line of its own, anything is a material.
        if len(clauses) == 1 or _COPIES.search(piece[-20:]):
            yield piece


def _bare(piece: str) -> str:
    if len(piece) > 2 * LONGEST:
        return ""
    name = _OWNER.sub("", _LEAD.sub("", "".join(piece.split())))
    name = _COPIES.sub("", re.sub('[《》“”"]', "", name)).strip("、.-_/")
    return name.translate(_FULL_WIDTH)


def _is_name(name: str) -> bool:
    return 2 <= len(name) <= LONGEST and any(map(str.isalpha, name)) and not _NO_MATERIAL.search(name)
