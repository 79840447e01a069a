"""Finds personal names that stand bare in Chinese text, with no title or role beside them.

A name is a surname at the start of a word, then one or two characters that given names use. jieba's
dictionary rules out ordinary words, and its guess at unknown words adds names with rarer characters.
"""

import re
from collections.abc import Iterator

import rjieba

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范"
    "金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严武戴莫孔汤洪庄赖施柯"
)
_RARER_SURNAMES = (
    "覃向常温康文牛樊葛邢安齐易乔伍庞颜倪聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉"
    "骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟"
    "应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝傅萧阎郁欧阙粘"
)
_DOUBLE_SURNAMES = "欧阳 司马 上官 诸葛 司徒 皇甫 令狐 夏侯 慕容 尉迟 端木 公孙 长孙 宇文"
# Surnames that are words too need more of a given name after them, and the commonest words need most.
_ALSO_WORDS = set("于高方任万金周何付段白程石钱严曾余许谢张马田江龙毛史叶武莫施陆范顾黄林")
_COMMON_WORDS = set("向和应时成全明关路车费项房单管连查包常安文解边商易司党农师米申")
_GIVEN = set(
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉兰萍红玲芬燕彬斌辉鹏飞波宁龙健俊峰锋浩亮鑫凯帅旭阳"
    "宇晨婷雪慧莉琳颖倩洁丹梅莲凤珍云香花琴珠翠淑惠美雅春秋冬夏海江山林森松柏国建志文武永德忠义仁礼智信福"
    "寿禄喜财富贵荣昌盛兴旺发达庆祥瑞吉利顺安康泰和成光耀宏洪鸿振世家宗祖学立正清良善贤才俭勤卫东南民生金"
    "银宝铁钢坚毅勋雄豪威彪虎麟晓小少子梓紫欣怡佳嘉思诗雨语涵萱轩睿博泽昊皓然一亦逸奕若梦琪琦瑶璐瑾瑜珊瑛"
    "琼璇玮珏环妍婉媛娇娥娣姗娅妮婕娴嫣菲芸芝苗茜莹蓉蕾薇菊荷芹萌茂蕊艺芷苹莎茹荔月星辰曦晖晶昕昱晴朝景显"
    "炳炎焕煌烨炜灿熙燃水泉源润淼滨澜沛汉河池溪渊潮鸣铭锦钰钦锐镇锡铮钧坤培基城垚圣增奎栋梁楠桐杨柳枫树根"
    "权标楷桦彤彦彩碧青素爱恩慈悦恒怀念忆诚谦谊詠咏君群友元克兆启哲嵩岩岚峻崇巍帆延廷弘征承捷政新方木柱毓"
    "汝添炯燊珂琛璋瑗甜登益盈真祺禹秉科竹笑筱米绍继维绮羽翔翰耕聪胜育腾舒航艇茵菁裕观贞跃辽远迪道邦郁钊长"
    "雁雯霖霄露靖韵颂风馨骏高魁鹤齐乐丰亚亭仙仪伦伯佩侠保修俐倪儒允兵冰冠凌凡力劲千升卓卿双周品喆坪士声天"
    "奇如妹姣婵孝宜宪宸容寒尧川巧希幼广庭影微心扬敬斐旋昆昭曼杏柔梨棠欢沐洲涌淇淳温湘满漫为有其先全行连进"
)
# Ordinary words that would pass for names.
_NOT_NAMES = re.compile(
    "许可|谢谢|高峰|高水平|高品质|张贴|张榜|张大|范畴|范围|陈述|杜绝|周转|付清|孙子|孙女|林荫|马拉松|马上|胡萝卜|夏令|钟点|"
    "施工|何时|何用|何原因|段时间|龙舟|田园|金秋|侯乘|侯车|文明|安静|安置|安全|安保|宁静|温馨|祝福|祝您|祝你|祝愿|"
    "黄牌|黄闪|白蚁|荣获|荣誉|康复|关怀|盛夏|明白|明珠|沙滩|章程|齐全|师生|易燃|路基|阳光|乔木|单双|蓝天|曾发生|查环|"
    "黄金周?|于周.|农家乐|卫星|高清|高三|高危|苗木|顾客|曾用名|迟延|陈旧|查清|何谓|万平米"
)
_PLACE_ENDINGS = tuple("厝村镇路巷站街乡县区市坂井塘")
_PLACE_WORD = re.compile("[村镇乡县市区路街里]|街道|[社片小]区|大[道厦]|[花公]园|广场|[中小]学|派出所")

_RARE = set(_RARER_SURNAMES)
_SURNAME = f"(?:{'|'.join(_DOUBLE_SURNAMES.split())}|[{SURNAMES}{_RARER_SURNAMES}])"
_CANDIDATE = re.compile(f"(?=({_SURNAME})([一-鿿]{{1,2}}))")
# Official papers pad a name of two characters to the width of three.
_PADDED = re.compile(f"(?<![一-鿿])({_SURNAME}) +([一-鿿])(?![一-鿿])")
_TRANSLITERATED = re.compile("[一-鿿]{2,6}[·•][一-鿿]{2,6}")


def bare_names(text: str) -> Iterator[str]:
    """It errs towards finding too many: a shop or a village is often named like a person."""
    yield from _TRANSLITERATED.findall(text)
    text = _PADDED.sub(r"\1\2", text)
    known, guessed = _words(text, guess=False), _words(text, guess=True)
    for found in _CANDIDATE.finditer(text):
        start, (surname, after) = found.start(), found.groups()
        if start not in known:
            continue
        for given in dict.fromkeys([after, after[0]]):
            name = surname + given
            following = known.get(start + len(name))
            if following is None or _is_word_or_place(name, following[0]):
                continue
            if _is_name(surname, given, known[start][0], guessed.get(start) == (name, True)):
                yield name
                break


def _words(text: str, *, guess: bool) -> dict[int, tuple[str, bool]]:
    """By where it starts: each word, and whether jieba tags it as a name. An empty one ends the text."""
    words, start = {len(text): ("", False)}, 0
    for word, tag in rjieba.tag(text, guess):
        words[start] = word, tag.startswith("nr")
        start += len(word)
    return words


def _is_word_or_place(name: str, next_word: str) -> bool:
    # 许可证 is a licence, and 许可欣 a person.
    if (word := _NOT_NAMES.match(name)) and (word[0] == name or name[-1] not in _GIVEN):
        return True
    return name.endswith(_PLACE_ENDINGS) or bool(_PLACE_WORD.fullmatch(next_word))


def _is_name(surname: str, given: str, first_word: str, tagged: bool) -> bool:
    if first_word == surname + given and not tagged:
        return False
    fitting, alone = sum(char in _GIVEN for char in given), first_word == surname
    if surname in _COMMON_WORDS:
        return tagged and fitting == len(given)
    if surname in _RARE:
        return fitting == 2 or (fitting > 0 and (tagged or (alone and len(given) == 1)))
    if surname in _ALSO_WORDS:
        return tagged or (fitting == len(given) and (alone or fitting == 2))
    return tagged or fitting == 2 or (alone and fitting > 0)
