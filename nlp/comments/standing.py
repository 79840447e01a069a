"""Whether a reply tells a stranger anything. The rules would sooner lose a good reply than pass a bad one."""

import re

from nlp.text.cleaning import normalise

# Chinese characters that must be left once every clause that says nothing is gone.
ENOUGH = 16

_WRITER = "(?:[信来]访[人者]|反映人|留言人|当事人|[咨投][询诉][人者]|来[电信]人|诉求人|建议[人者]|网友|客户)"
_VERDICT = "(?:[都均也是]|暂时?|应该|一般)?(?:不?(?:可以?|[能会行是用对]|需要|符合(?:条件)?)|无需|没?有)"
# A clause that matches any of these says nothing on the subject.
_EMPTY = re.compile(
    "|".join(
        (
            # Courtesies and the frame of a letter.
            "[您你]好|谢谢|感谢|欢迎|祝[您你]|谅解|抱歉|对不起|不便|尊敬的|收悉|高度重视|特此|建议很好|沟通交流",
            "^(?:对于|针对|关于).*(?:问题|事项|建议|情况)$|[您你]提?的.{0,4}(?:很好|合理)|如下|核处|批转|转办|来[信函件]",
            "^经(?:.{0,12}(?:了解|核实|调查|查询?))$|[所您你](?:反映|咨询|[描陈]?述|提)",
            # That an answer was given somewhere else.
            "[回答]复|[回致]电|告[知之]|解[答释]|沟通|满意|表示|反馈|联系|已.{0,4}(?:解决|处理|办妥|办结)",
            f"{_WRITER}|电话|邮[件箱]|号码|通讯",
            # That the answer is somewhere else.
            "咨询|请咨|[询垂详]问|详询|拨打|热线|详[见情]|参[见阅]|查[看阅收]|登[陆录入]|请.{0,16}查询|网址|请见",
            "请关注|(?:下载|发布).{0,6}(?:指南|[须需]知)|(?:向|转由?).{0,12}反映|建议转",
            "未尽事宜|疑问|不明[之白]|不[属在是归].{0,10}(?:范围|业务|职[责能]|管|[办受]理)|非.{0,4}业务|不涉及|[审批]权在",
            "(?:无法|不能|难以).{0,16}(?:给|判断|确[定认]|了解|核[实查]|得知)",
            "(?:不|没有?说|未说)(?:是很|够|太)?(?:清楚|详细?|明确)|请.{0,4}提供.{0,4}(?:具体|详细)",
            # That someone will see to it.
            "已(?:经|将|向|与)?.{0,10}(?:通知|安排|督促|要求|责[成令]|转|上报|反映)|[将会].{0,16}(?:反映|调研|研究|汇报|考虑|努力|协调|勘察|核查|整改|视情)",
        )
    )
)
# However much else it says, it is about one person's own affair, or the office could not tell what that was.
_OWN_CASE = re.compile(
    "|".join(
        (
            rf"^(?:[您你]好\W*)?(?:[答回]复?:|1\W)?{_VERDICT}(?:办理?|申请|受理)?[的了]?(?:\W|$)",
            rf"经.{{0,12}}(?:查询?|核实|核对|了解)\W?(?:[您你]|贵|{_WRITER})",
            "[您你]们?[于在]\\d|[您你]的?[^,。;]{0,12}(?:已(?:于|经?(?:办[理好结]|通过|审|寄|发|受理))|正在)",
            "[您你]家|(?:对方|留言人|参保人|当事人)[称说]|如下\\W*$",
            "该(?:人|参保人|申请[人户]|对象|同志|职工|员工|考生|学生|村民|居民|患者|业主|户)",
            "(?<![若如果])[您你](?:们|的[^,。;]{0,8})?(?:是|并|暂|目前|尚)?不?(?:符合|属于)",
            "先生|女士|小姐|已查|[您你]的邮箱|停机|空号|没有留下|(?:已转|转由|已经?移交).{0,12}(?:办理|处理)",
        )
    )
)
_CLAUSE_END = re.compile(r"[,。;:!?()\s]|\.(?!\d)")
_CHINESE = re.compile("[一-鿿]")


def stands_alone(reply: str) -> bool:
    """False for "已回复", "请致电", and a verdict or report on someone else's case."""
    text = normalise(reply)
    if _OWN_CASE.search(text):
        return False
    left = 0
    for clause in _CLAUSE_END.split(text):
        if not _EMPTY.search(clause) and (left := left + len(_CHINESE.findall(clause))) >= ENOUGH:
            return True
    return False
