"""The headings that name a section, such as 受理条件 or 须提供的证件证明."""

import re
from typing import NamedTuple

from kg.guide import SECTIONS
from kg.readers.spellings import guess_role, plain

# Two extra columns, whose passages citizens can search.
QUESTIONS = "常见问题"
NOTES = "注意事项"
# The sections by which an item is known.
ESSENTIAL = {"conditions", "materials"}

_ACT = "(办理|办事|受理|申请|申报|申办|申领|审批|审核|服务|经办|登记|入户|落户|迁入|领取|报名|业务)"
_PAPERS = "(证明|证件|申报|申请|相关|有关)?(材料|资料|证件|证明|要件|手续)(清单|目录|要求)?"
# For each section: the whole of a heading that can mean nothing else, then the end of one that probably does.
_WORDS = {
    QUESTIONS: ("(常见|热点|政策|相关)?(问题|问答)(解答|解释|说明)?", "问答|答疑|问题的?(解释|解答|说明)"),
    NOTES: (
        f"(有关|相关|其[他它]|特别|重要|温馨|友情|补充)(事项|说明|提示|提醒|规定|要求)|{_ACT}须知|要求|提示|附",
        "注意事项|注意的(事项|问题)|不予.*|(监督|投诉|举报).{0,2}(电话|方式|热线)",
    ),
    "fee": ("(收费|费用)(项目|标准|依据|情况)?", "收费.{0,2}|费用|工本费"),
    "legal_basis": ("政策文件|相关政策|文件依据", "依据"),
    "phone": (f"{_ACT}?咨询(途径|渠道)?", "电话|热线|联系方式"),
    "conditions": (
        f"({_ACT}|前置|基本|必备|适用|准入)?(条件|对象|范围|人群|资格)|{_ACT}要求",
        "条件(之一)?|对象|范围",
    ),
    "materials": (
        f"({_ACT}?(所需|必备)|(?!审){_ACT}|[需应须][要当]?(提交|提供|携带|出具|交验|准备)的?)?{_PAPERS}",
        "(材料|资料|要件)(清单|目录|要求|之一)?|(所需|提[交供]|携带|出具|交验).*(证件|证明|手续)",
    ),
    "procedure": (f"{_ACT}?(基本)?(流程|程序|步骤)|{_ACT}(办法|方法)", "流程|程序|步骤"),
    "location": (f"{_ACT}?(地点|地址|窗口)|{_ACT}(部门|单位|机构|机关)", "地点|地址"),
    "method_time": (
        f"{_ACT}(方式|途径|渠道|时间|期限)|(工作)?时限|时间",
        "时限|(办理|申请|申报|办公)(方式|时间)",
    ),
}
_SURE = {key: re.compile(whole) for key, (whole, _) in _WORDS.items()}
_LIKELY = {key: re.compile(f"({ending})$") for key, (_, ending) in _WORDS.items()}
_AND = re.compile("以?及其?|[和与、]")
# Without such a heading, the text under it would say something else.
QUALIFYING = re.compile("不|是否|之一|任一|任选|监督|投诉|[(（]")


class Label(NamedTuple):
    # More than one for a heading such as 办理条件及材料.
    keys: tuple[str, ...]
    sure: bool


def read_label(heading: str) -> Label | None:
    words = plain(heading)
    role = guess_role(heading)
    if role in SECTIONS or words == NOTES:
        return Label((role if role in SECTIONS else NOTES,), True)
    parts = [_read_part(part) for part in _AND.split(words)]
    if words.startswith(("不收", "免", "无")) or not any(parts):
        return None
    keys = tuple(dict.fromkeys(part.keys[0] for part in parts if part))
    return Label(keys, all(part and part.sure for part in parts))


def _read_part(words: str) -> Label | None:
    if key := next((key for key, pattern in _SURE.items() if pattern.fullmatch(words)), None):
        # A bare 证明 or 证件 is an entry in a list far more often than a heading.
        return (
            None if re.fullmatch("(相关|有关|登记|落户|入户|迁入)?证[明件]", words) else Label((key,), True)
        )
    key = next((key for key, pattern in _LIKELY.items() if pattern.search(words)), None)
    return Label((key,), False) if key else None
