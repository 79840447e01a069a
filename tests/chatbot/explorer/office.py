"""A guide with a nested case, one material under two names, and one that many rows need."""

from datetime import date

from chatbot.fusion.models import Decision, Kind
from kg.guide import Row

MARKUP = "<img src=x onerror=alert(1)> '}) MATCH (n) RETURN n // [1]"
ROWS = [
    Row("身份证", "居民身份证丢失补领", cells={"materials": "居民户口簿", "fee": "40元"}),
    Row("户口", "出生登记", cells={"fee": "不收费", "location": "派出所"}),
    Row("户口", "出生登记", "婚生子女", {"materials": "1.出生医学证明；\n2.户口本。", "备注": MARKUP}),
    Row("户口", "旧版迁移", cells={"materials": "户口本"}, valid_to=date(2001, 1, 1)),
    *(Row("许可", f"第{number:02}类许可", cells={"materials": "营业执照"}) for number in range(25)),
]
BIRTH_FEE = "出生登记婚生子女要多少钱"


def merge(one, other):
    return Decision.objects.create(kind=Kind.MATERIAL, one=one, other=other, same=True, who="王发布")
