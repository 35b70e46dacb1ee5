"""The smallest `.xlsx` and `.ods` files. A sheet is a list of rows, or its XML. One named "hidden" is hidden."""

from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from decklog.domain.formats.roster_columns import letter_of

_RELATIONS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_OASIS = " ".join(
    f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
)


def packed(parts):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return data.getvalue()


def xlsx(**sheets):
    def cell(at, value):
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{at}"><v>{value}</v></c>'

    def row(number, values):
        return f'<row r="{number}">{"".join(cell(f"{letter_of(x)}{number}", v) for x, v in enumerate(values))}</row>'

    parts, listed, relations = {}, "", ""
    for name, rows in sheets.items():
        data = rows if isinstance(rows, str) else "".join(row(*each) for each in enumerate(rows, 1))
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        state = "hidden" if name == "hidden" else "visible"
        listed += f'<sheet name="{name}" sheetId="{len(parts)}" state="{state}" r:id="{name}"/>'
        relations += f'<Relationship Id="{name}" Type="{_OFFICE}/worksheet" Target="worksheets/{name}.xml"/>'
    main = f'<Relationship Id="main" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{_OFFICE}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = _RELATIONS.format(relations)
    return packed(parts | {"_rels/.rels": _RELATIONS.format(main)})


def ods(**sheets):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    def table(name, rows):
        if not isinstance(rows, str):
            rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{rows}</table:table>'

    tables = "".join(table(*each) for each in sheets.items())
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {_OASIS}>{body}</office:document-content>",
        }
    )
