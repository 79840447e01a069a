"""The column headers of a sheet of letters, as offices write them."""

import re
import unicodedata
from collections.abc import Sequence, Set

_LETTER = "(?:来信|信件|留言|咨询|诉求|反映|投诉|工单|问题|提问|信访|来电|受理)"
_REPLY = "(?:答复|回复|回答|办理|处理|反馈|办结)"
# For each role, the patterns from the most to the least wanted. Any other column is never read.
_PATTERNS = {
    "title": [f"{_LETTER}?(?:标题|主题|题目)|title|subject"],
    "text": [
        f"{_LETTER}?(?:主要|具体)?(?:内容|详情|正文|描述)|text|content|body",
        f"{_LETTER}(?:问题|事项)?|question",
    ],
    "reply": [
        "(?:官方|部门)?(?:答复|回复|回答)(?:内容|意见|情况|结果)?|答案|reply|answer",
        f"{_REPLY}(?:内容|意见|情况|结果)",
    ],
    "department": [
        f"(?:{_REPLY}|承办|主办|责任)(?:部门|单位|机构|科室)|department",
        "(?:受理|所属)?(?:部门|单位)",
    ],
    "replied": [f"{_REPLY}(?:时间|日期)"],
    "date": [f"(?:{_LETTER}|提交|写信|登记|发布|创建)?(?:时间|日期)|date"],
    "board": ["栏目|版块|板块|信箱|board", f"{_LETTER}?(?:来源|渠道)"],
}
_DECORATION = re.compile(r"\(.*?\)|[\s*:]")


def find_columns(line: Sequence[str]) -> dict[str, int]:
    """Each role's column, counted from 0."""
    headers = [_DECORATION.sub("", unicodedata.normalize("NFKC", text[:50])).lower() for text in line]
    columns: dict[str, int] = {}
    for role, patterns in _PATTERNS.items():
        for pattern in patterns:
            for column, header in enumerate(headers):
                if re.fullmatch(pattern, header):
                    columns.setdefault(role, column)
    return columns


def make_a_letter(roles: Set[str]) -> bool:
    return bool(roles & {"title", "text"} and roles & {"reply", "department"})
