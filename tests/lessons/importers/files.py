"""Small files of each format, made here so that a test shows what is in them."""

import json
import struct
import tempfile
import zlib
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from PIL import Image

NAMESPACES = " ".join(
    f'xmlns:{prefix}="http://schemas.openxmlformats.org/{path}"'
    for prefix, path in {
        "w": "wordprocessingml/2006/main",
        "m": "officeDocument/2006/math",
        "r": "officeDocument/2006/relationships",
        "wp": "drawingml/2006/wordprocessingDrawing",
        "a": "drawingml/2006/main",
        "pic": "drawingml/2006/picture",
    }.items()
)
STYLES = {"Title": "Title", "berschrift1": "heading 1"}


def picture(size=(8, 8), kind="PNG", mode="RGB", **options):
    output = BytesIO()
    Image.new(mode, size, "white").save(output, kind, **options)
    return output.getvalue()


def zipped(files):
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return output.getvalue()


def zipped_on_windows(files, code_page, *, also_unicode=False):
    class Entry(ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(code_page, "replace"), self.flag_bits

    def entry(path):
        made = Entry(path)
        if also_unicode:
            field = struct.pack("<BL", 1, zlib.crc32(path.encode(code_page, "replace"))) + path.encode()
            made.extra = struct.pack("<HH", 0x7075, len(field)) + field
        return made

    return zipped({entry(path): content for path, content in files.items()})


def notebook(*cells):
    cells = [{"cell_type": "markdown", "source": cell} if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, ensure_ascii=False)


def paragraph(text="", *, style=None, item=None, bold=False, inner=""):
    """`item` is a list's id and a level."""
    settings = f'<w:pStyle w:val="{style}"/>' if style else ""
    if item:
        settings += f'<w:numPr><w:ilvl w:val="{item[1]}"/><w:numId w:val="{item[0]}"/></w:numPr>'
    run = f'<w:r><w:rPr>{"<w:b/>" * bold}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'
    return f"<w:p><w:pPr>{settings}</w:pPr>{run}{inner}</w:p>"


def run(text, settings=""):
    content = text if text.startswith("<") else f'<w:t xml:space="preserve">{text}</w:t>'
    return f"<w:r><w:rPr>{settings}</w:rPr>{content}</w:r>"


def word(*blocks, parts=(), styles="", lists=""):
    """`styles` and `lists` are markup to add to the file's own."""
    styles += "".join(
        f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
        for key, name in STYLES.items()
    )
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/></w:lvl>'
        for level, kind in enumerate(["decimal", "lowerLetter"])
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{''.join(blocks)}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {NAMESPACES}>{styles}</w:styles>",
            "word/numbering.xml": f"<w:numbering {NAMESPACES}>{numbering}{lists}</w:numbering>",
            **dict(parts),
        }
    )


def typeset(source):
    """A PDF as a real typesetter writes it. `picture.png` is there to be placed."""
    import typst

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.typ").write_text(source, encoding="utf-8")
        Path(folder, "picture.png").write_bytes(picture((200, 200)))
        return typst.compile(Path(folder, "main.typ"), ignore_system_fonts=True)


def pdf(*pages, font="/BaseFont/Helvetica", trailer=""):
    """Each page is a list of (x, y, text), in the order that they are painted."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 612 792]>>",
        f"<</Type/Font/Subtype/Type1{font}>>",
    ]
    for lines in pages:
        stream = "".join(f"BT/F 12 Tf {x} {y} Td({text})Tj ET\n" for x, y, text in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}endstream",
        ]
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    return (text + table + end).encode("latin-1")
