"""Model-written notices of fictional offices, and small documents built in memory."""

from pathlib import Path

from chatbot.prose.reading import starter
from kg.prose.extraction import extract
from kg.prose.formats import read_document

NOTICES = Path(__file__).parent / "notices"
FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>"
    "/FontDescriptor<</FontName/STSong-Light/FontBBox[0 0 1000 1000]>>>>]>>"
)
PICTURE = "q 500 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def notice(name):
    return (NOTICES / f"{name}.txt").read_text("utf-8")


def extracted(content, filename="通知.txt"):
    data = content.encode() if isinstance(content, str) else content
    return extract(read_document(data, filename), "通知", starter().judge)


def cells_by_title(content, filename="通知.txt"):
    return {row.title: row.cells for row in extracted(content, filename).rows}


def _drawn(text, size, digit_size):
    return " ".join(
        f"/F {digit_size if digit_size and sign.isdigit() else size} Tf <{sign.encode('utf-16-be').hex()}> Tj"
        for sign in text
    )


def pdf_file(*pages, digit_size=None):
    """A page is PICTURE, or its lines as (left, size, text)."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", FONT]
    for page in pages:
        lines = enumerate(() if page == PICTURE else page)
        drawn = "\n".join(
            f"BT {left} {780 - 30 * row} Td {_drawn(text, size, digit_size)} ET"
            for row, (left, size, text) in lines
        )
        objects.append(f"<</Length {len(drawn or page)}>>stream\n{drawn or page}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 840]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects)} 0 R>>"
        )
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    out, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n{body}\nendobj\n"
    return (
        f"{out}{table}trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(out)}\n%%EOF".encode()
    )
