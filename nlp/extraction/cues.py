"""Turns of phrase by which official prose names an office, a time limit, a fee or a case."""

import re

_NUMBER = r"[\d一二三四五六七八九十两百半]+\s*"
_OFFICE = (
    "派出所|窗口|大厅|中心|[分县市）)]局|[公人社民]\\w{0,5}局|机关|部门|机构|居委会|办事处|网点|受理点|服务站"
)
_PAPER = "证|簿|本|书|表|单|照片|相片|合同|执照|材料|资料|复印件|凭据|发票|回执"
_DONE = "办结|办完|完成|审批|审核|批准|发放|核发|签发|制发|制作|作出|答复|确定|办理完|予以|领取|领证|到账"
MENTIONS = {
    "materials": re.compile(
        rf"(提[供交](?!的)|携带|出示|交验|[应须需可当，]持|凭)(?![^，。；]*(下列|以下|如下|上述|相关|有关|所需))[^。；]{{0,24}}({_PAPER})"
    ),
    "location": re.compile(
        rf"(到|至|向|前往|(?<!所)在)[^，。；]{{0,36}}({_OFFICE})[^，。；]{{0,14}}(办理|申[请报办领]|提[出交]|领取)|地[址点][:：为]"
    ),
    "method_time": re.compile(
        rf"{_NUMBER}个?\s*(工作日|自然日|日|天|小时)之?内?[^，。；]{{0,16}}({_DONE})|当场(办结|办理|发放|核发|出具)|(?<!来)即办|时限为"
    ),
    "fee": re.compile(
        rf"不收取?.{{0,4}}费|免[费收]|免.{{0,3}}工本费|(工本费|收费|收取|费用|手续费)[^。；]{{0,12}}{_NUMBER}元|元工本费"
    ),
    "phone": re.compile(r"(电话|热线|致电|拨打|咨询)[^。；\d]{0,6}\d{3}[\d-]{2,}"),
}
# Signs that count for more than the rare words around them.
SIGNS = MENTIONS | {
    "threshold": re.compile(rf"满\s*{_NUMBER}|以上|以下|不[超低少]|{_NUMBER}周岁|具[有备]|符合"),
    "may apply": re.compile("可以?(在.{1,12})?(申[请办领报]|办理|提出|落户|迁入|享受)"),
    "paper last": re.compile(rf"({_PAPER}|件|明|》)([(（][^()（）]*[)）])?[。；;]?$"),
    "this text": re.compile("本(细则|办法|规定|通知|指引|意见|条例|规范|通告|公告|方案|指南|须知)"),
    "ending": re.compile(
        "施行|起实施|起执行|负责解释|废止|制定本|通知如下|通告如下|公告如下|贯彻|追究|处罚|法律责任"
    ),
    "remark": re.compile("^(注|备注|说明|提示)[:：]|所称|是指|视为|逾期|不得|不予|有效期"),
}
LONGEST_CASE = 20
_CASES = (
    re.compile(rf"(?:对于?|凡|属于?|如系?|若)?([^，,。；;：:]{{2,{LONGEST_CASE}}}?)的[，,：:]"),
    re.compile(
        rf"(?:申请)?(?:办理|申请|申报|申领)([^，,。；;：:]{{2,{LONGEST_CASE}}}?)时?[，,](?=[应须需]|凭|持|提[供交])"
    ),
)
# These point back to conditions or to a step, and name no kind of applicant.
_NO_CASE = re.compile("上述|以上|下列|以下|前款|符合.{0,4}(条件|要求|规定)|齐全|通过|合格|批准|同意")


def opening_case(sentence: str) -> tuple[int, int] | None:
    """夫妻投靠 out of 属于夫妻投靠的，应当…"""
    found = next(filter(None, (pattern.match(sentence) for pattern in _CASES)), None)
    return found.span(1) if found and not _NO_CASE.search(found[1]) else None
