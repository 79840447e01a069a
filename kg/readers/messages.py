"""What the readers say, as (Chinese, English) templates."""

from collections.abc import Mapping

FAULTS = {
    "too_large": (
        "文件超过 {limit} MB。请删除图片或拆分后再上传。",
        "The file is over {limit} MB. Remove its pictures or split it.",
    ),
    "too_large_unpacked": (
        "文件展开后的内容过多。请拆分后再上传。",
        "The file holds too much once unpacked. Split it.",
    ),
    "too_many_rows": (
        "表格超过 {limit} 行。请删除多余的行或拆分后再上传。",
        "There are more than {limit} rows. Delete those not needed, or split the file.",
    ),
    "too_many_cells": (
        "表格范围过大（最多 {columns} 列、{cells} 个单元格）。请删除远离表格的内容和过大的合并单元格。",
        "The table is too large (at most {columns} columns and {cells} cells). "
        "Delete stray cells far from it, and oversized merged cells.",
    ),
    "cell_too_long": (
        "有单元格超过 {limit} 字。请缩短或拆分。",
        "A cell is over {limit} characters. Shorten or split it.",
    ),
    "empty_file": ("文件是空的。请重新保存后上传。", "The file is empty. Save it again."),
    "unreadable": (
        "文件已损坏、已加密或不是表格。请用 Excel 或 WPS 打开，不设密码另存为 .xlsx。",
        "The file is damaged, encrypted or not a table. Open it and save it as .xlsx with no password.",
    ),
    "unsupported_format": (
        "不支持 {format} 格式。请把表格另存为 .xlsx，把正文另存为 .docx 或 PDF。",
        "{format} files are not read. Save a table as .xlsx, and prose as .docx or PDF.",
    ),
    "scanned_pdf": (
        "这份 PDF 是扫描件或图片，没有可读取的文字。请上传 Word 原件，或先用 WPS 等软件识别文字并校对。",
        "This PDF is a scan or a picture, with no text to read. Upload the Word original, or run OCR first.",
    ),
    "unreadable_pdf": (
        "这份 PDF 已损坏或设有密码。请不设密码重新导出，或上传 Word 原件。",
        "This PDF is damaged or has a password. Export it again without one, or upload the Word original.",
    ),
    "prose_too_long": (
        "文件过长（最多 {pages} 页、{characters} 字）。请拆分后再上传。",
        "The document is too long (at most {pages} pages and {characters} characters). Split it.",
    ),
    "no_prose_items": (
        "没有找到带表头的表格，正文中也没有找到办理条件、材料或流程等内容。请确认文件，或按模板整理成表格。",
        "It has no table with headers, and no conditions, materials or procedure were found in its text. "
        "Check the file, or fill in the template.",
    ),
    "unknown_encoding": (
        "文件不是 UTF-8、GBK 或 UTF-16 编码的文本。请另存为 .xlsx 或“CSV UTF-8”。",
        "The file is not text in UTF-8, GBK or UTF-16. Save it as .xlsx or as CSV UTF-8.",
    ),
    "bad_quotes": (
        '英文引号（"）没有配对，或单元格过长。请修正，或另存为 .xlsx。',
        'A quotation mark (") is unmatched, or a cell is far too long. Correct it, or save as .xlsx.',
    ),
    "long_row": (
        "本行有 {found} 格，表头只有 {expected} 格，内容可能错位。含分隔符的内容请加英文引号，或补全表头。",
        "The row has {found} cells and the header {expected}, so cells may have shifted. "
        "Quote text that holds the separator, or complete the header.",
    ),
    "no_table": (
        "没有找到带表头（事项名称、所需材料等）的表格。请补上表头；正文形式的文件请另存为 .docx 或 PDF。",
        "No table with headers (事项名称, 所需材料...) was found. Add them, or save prose as .docx or PDF.",
    ),
    "no_rows": (
        "表头下面没有任何事项。请填写后再上传。",
        "There are no items under the header. Fill some in.",
    ),
    "no_item_column": (
        "没有找到“事项名称”列（现有：{headers}）。请指定哪一列是事项名称，或修改表头。",
        "No column holds the item's name (found: {headers}). Choose one, or head it 事项名称.",
    ),
    "unknown_role": (
        "“{header}”列的用途“{role}”不存在。请重新选择。",
        "“{role}” is not a role that the column “{header}” can have. Choose again.",
    ),
    "role_taken": (
        "“{first}”和“{second}”两列用途相同，只能保留一列。请修改列的对应关系；并排的两张表请改为上下排列。",
        "The columns “{first}” and “{second}” have a role that only one may have. "
        "Change the mapping; put side-by-side tables one under the other.",
    ),
    "sideways": (
        "“{header}”右侧有多个值。请转置表格，使每个事项或情形占一行。",
        "“{header}” has several values beside it. Transpose the table to one row per item or case.",
    ),
    "missing_item": (
        "本行没有事项名称，也不像上一行的延续。请填写事项名称或删除本行。",
        "The row has no item name and does not continue the one above. Name it or delete it.",
    ),
    "nothing_above": (
        "“{header}”写着“同上”，但上一行没有内容。请写出完整内容。",
        "“{header}” says 同上, but the cell above is empty. Write the text out.",
    ),
    "error_cell": (
        "“{header}”是公式错误 {text}。请改为文字。",
        "“{header}” holds the formula error {text}. Replace it with text.",
    ),
    "uncalculated": (
        "公式没有保存计算结果。请用 Excel 或 WPS 打开并保存一次，或改为文字。",
        "A formula has no saved result. Open and save the file in Excel or WPS, or replace it with text.",
    ),
    "bad_date": (
        "“{header}”的“{text}”不是明确的日期。请按年-月-日填写，如 2026-03-01。",
        "“{text}” under “{header}” is not a definite date. Write it year first, as 2026-03-01.",
    ),
    "dates_reversed": (
        "失效日期早于生效日期。请更正。",
        "The row ends before it starts. Correct its dates.",
    ),
}

NOTICES = {
    "scanned_pages": (
        "第 {pages} 页是扫描件或图片，未能读取。请对照原件补充。",
        "Page {pages}: a scan or a picture, which could not be read. Add what it says from the original.",
    ),
    "prose_pictures": (
        "文件中有 {count} 处图片或文本框未能读取。如含流程图等内容，请对照原件补充。",
        "{count} pictures or text boxes could not be read. If one is a flow chart, add what it says.",
    ),
    "prose_struck_out": (
        "带删除线的文字已照常读取，作废的请删除：{text}",
        "Struck-out text was read like any other. Delete it if it no longer applies: {text}",
    ),
    "skipped_sheet": (
        "没有带“事项名称”的表头，未导入。如需导入，请补上表头。",
        "Not imported: it has no header with 事项名称. Add one if it belongs to the guide.",
    ),
    "hidden_sheet": (
        "工作表已隐藏，未导入。如需导入，请取消隐藏。",
        "Not imported: the sheet is hidden. Unhide it if it belongs to the guide.",
    ),
    "hidden_rows": (
        "自本行起共有 {count} 个隐藏行，已照常导入。作废的行请删除。",
        "{count} hidden rows, from this one on, were imported. Delete those that no longer apply.",
    ),
    "struck_out": (
        "带删除线的文字已照常导入。作废的内容请删除。",
        "Struck-out text was imported like any other. Delete it if it no longer applies.",
    ),
    "picture": (
        "本行的图片或特殊符号无法读取。如有必要，请改为文字。",
        "A picture or symbol in this row could not be read. Write it as text if it matters.",
    ),
    "skipped_note": (
        "标题或说明“{text}”未导入。如需告知群众，请写入相应事项。",
        "The title or note “{text}” was not imported. Put it into the rows if citizens need it.",
    ),
    "heading": (
        "小标题“{text}”已作为下方事项的类别。",
        "The heading “{text}” is the category of the rows under it.",
    ),
    "title_as_item": (
        "表内没有事项名称，已采用标题“{text}”。",
        "The card names no item, so its title “{text}” is used.",
    ),
    "wide_card": (
        "“{header}”右侧的多个单元格已连成一行，请核对。",
        "The cells beside “{header}” were joined into one line. Check it.",
    ),
    "extra_column": (
        "“{header}”不是标准栏目，已作为附加栏目保留。如属标准栏目，请修改列的对应关系。",
        "“{header}” is kept as an extra section. Change the mapping if it is a standard one.",
    ),
    "short_row": (
        "本行只有 {found} 格，表头有 {expected} 格。请核对内容是否错位。",
        "The row has {found} cells and the header {expected}. Check that none has shifted.",
    ),
    "filled_down": (
        "自本行起，“{header}”列有 {count} 个空格沿用了上一行，请核对。",
        "{count} blanks under “{header}”, from this row on, took the name above. Check them.",
    ),
    "joined_rows": (
        "自本行起，共有 {count} 行作为续行（如每份材料一行）并入了上一行，请核对。",
        "{count} rows, from this one on, were joined to the row above "
        "(as with one row per material). Check them.",
    ),
    "conflict": (
        "“{title}”与{other}的名称和情形相同，内容不同，两行均已保留。请删除旧行，或用情形、区划加以区分。",
        "“{title}” has the name and case of {other} but other cells. Both are kept. "
        "Delete one, or tell them apart by case or district.",
    ),
    "duplicate": ("“{title}”与{other}完全相同。请删除其中一行。", "“{title}” repeats {other}. Delete one."),
    "repeated_id": (
        "row_id“{text}”已被前面的行使用，本行按没有 row_id 处理。",
        "An earlier row has the row_id “{text}”, so this row is read without one.",
    ),
    "no_cells": (
        "“{title}”只有名称，没有内容。请补充；如果不是事项，请删除。",
        "“{title}” has a name and nothing else. Fill it in, or delete it if it is not an item.",
    ),
    "cut_off": (
        "“{header}”以“{text}”结尾，似乎没有写完。请核对原文。",
        "“{header}” ends in “{text}” and looks cut off. Check it against the source.",
    ),
    "bare_value": (
        "“{header}”列有不带单位的数字（如 {text}）。请确认单位。",
        "“{header}” holds numbers without a unit, such as {text}. Confirm the unit.",
    ),
    "odd_phone": (
        "电话“{text}”可能被当作数字而丢了开头的 0 或末尾几位。请把该列设为文本后重新填写。",
        "The phone number “{text}” may have lost digits by being stored as a number. Retype it as text.",
    ),
    "cross_reference": (
        "“{header}”中的“{text}”指向别处，群众看不到所指内容。请写出完整内容。",
        "“{text}” under “{header}” points to text that citizens will not see. Write it out.",
    ),
    "garbled": (
        "“{header}”中的“{text}”像是乱码或网页代码。请核对原文。",
        "“{text}” under “{header}” looks like garbled text or markup. Check it against the source.",
    ),
}

MESSAGES = FAULTS | NOTICES

# By whether the sheet and the row are known.
PLACES = {
    (True, True): ("表“{sheet}”第 {row} 行：", "Sheet “{sheet}”, row {row}: "),
    (True, False): ("表“{sheet}”：", "Sheet “{sheet}”: "),
    (False, True): ("第 {row} 行：", "Row {row}: "),
    (False, False): ("", ""),
}
ROW_NAMES = ("第 {row} 行", "row {row}")
SHEET_ROW_NAMES = ("表“{sheet}”第 {row} 行", "row {row} of “{sheet}”")


def render(code: str, sheet: str, row: int | None, params: Mapping[str, str | int], language: str) -> str:
    index = 0 if language.lower().startswith("zh") else 1
    values = dict(params)
    if "other_row" in values:
        names = ROW_NAMES if values["other_sheet"] == sheet else SHEET_ROW_NAMES
        values["other"] = names[index].format(sheet=values["other_sheet"], row=values["other_row"])
    place = PLACES[bool(sheet), row is not None][index].format(sheet=sheet, row=row)
    return place + MESSAGES[code][index].format(**values)
