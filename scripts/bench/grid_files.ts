// Tables of text as the binary files that Coterie reads. The first row is the header.
import { strToU8, zipSync } from "npm:fflate@0.8.4";
import { parquetWriteBuffer } from "npm:hyparquet-writer@0.17.0";

type Table = (string | number)[][];

export function asParquet([header, ...rows]: Table): Uint8Array {
  const columnData = header.map((name, column) => ({ name: `${name}`, data: rows.map((row) => row[column]) }));
  return new Uint8Array(parquetWriteBuffer({ columnData }));
}

/** The least that makes a workbook, with its texts shared as Excel shares them. They must need no escaping. */
export function asWorkbook(rows: Table): Uint8Array {
  const places = new Map([...new Set(rows.flat())].map((text, place) => [text, place]));
  const sheet = rows.map((cells, at) => {
    const xml = cells.map((text, column) => `<c r="${"ABC"[column]}${at + 1}" t="s"><v>${places.get(text)}</v></c>`);
    return `<row r="${at + 1}">${xml.join("")}</row>`;
  });
  const related = (...types: string[]) => {
    const list = types.map((type) => `<Relationship Id="${type}" Type="x/${type}" Target="/${type}.xml"/>`);
    return strToU8(`<Relationships>${list.join("")}</Relationships>`);
  };
  const texts = Array.from(places.keys(), (text) => `<si><t>${text}</t></si>`);
  return zipSync({
    "_rels/.rels": related("officeDocument"),
    "_rels/officeDocument.xml.rels": related("worksheet", "sharedStrings"),
    "officeDocument.xml": strToU8('<workbook><sheets><sheet name="edges" r:id="worksheet"/></sheets></workbook>'),
    "sharedStrings.xml": strToU8(`<sst>${texts.join("")}</sst>`),
    "worksheet.xml": strToU8(`<worksheet><sheetData>${sheet.join("")}</sheetData></worksheet>`),
  });
}
