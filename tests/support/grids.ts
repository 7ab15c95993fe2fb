import { zipSync } from "npm:fflate@0.8.4";
import { TextFile } from "../../core/text/text_file.ts";
import { encoded } from "./reading.ts";

/** A file that tests/grids/make.py wrote. */
export const fixture = (name) => Deno.readFileSync(new URL(`../grids/${name}`, import.meta.url));

/** The rows that readers get from a file, by their numbers. */
export function rowsOf(source, options = {}, wanted = undefined) {
  return TextFile.use(source, options, async ({ grid }) => {
    const rows = {};
    await grid.scan((cells, line) => rows[line] = cells);
    return rows;
  }, wanted);
}

export const zipOf = (parts, level = 1) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, encoded(text)])), { level });

const relationships = (targets) =>
  `<Relationships>${
    targets.map(([type, target], at) => `<Relationship Id="r${at}" Type="x/${type}" Target="${target}"/>`).join("")
  }</Relationships>`;

/** A workbook with the XML of each sheet's rows. A name that starts with a full stop is that of a hidden sheet. */
export function workbookOf(sheets, { strings = "", level = 1, parts = {} } = {}) {
  const names = Object.keys(sheets);
  const listed = names.map((name, at) =>
    `<sheet name="${name}" r:id="r${at}"${name[0] === "." ? ' state="hidden"' : ""}/>`
  );
  return zipOf({
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...names.map((_, at) => ["worksheet", `/xl/${at}.xml`]),
      ["sharedStrings", "strings.xml"],
    ]),
    "xl/strings.xml": `<sst>${strings}</sst>`,
    ...Object.fromEntries(
      names.map((name, at) => [`xl/${at}.xml`, `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`]),
    ),
    ...parts,
  }, level);
}

/** The XML of these rows of texts, in up to 26 columns. */
export function rowsXml(rows) {
  const cell = (text, column, row) =>
    `<c r="${String.fromCharCode(65 + column)}${row}" t="inlineStr"><is><t>${text}</t></is></c>`;
  return rows.map((cells, at) =>
    `<row r="${at + 1}">${cells.map((text, column) => cell(text, column, at + 1)).join("")}</row>`
  )
    .join("");
}

/** Parquet of one column of numbers, with one page of these bytes, that declares whatever it is told to. */
export function declaringParquet(
  { rows = 1, values = rows, page = [7, 0, 0, 0], size = page.length, codec = 0, isOptional = false },
) {
  // Thrift's compact protocol: each field starts with the step from the last one's id, and its type.
  const varint = (number) => number < 128 ? [number] : [number % 128 + 128, ...varint(Math.floor(number / 128))];
  const i32 = (number, step = 1) => [16 * step + 5, ...varint(2 * number)];
  const i64 = (number, step = 1) => [16 * step + 6, ...varint(2 * number)];
  const header = [i32(0), i32(size), i32(page.length), 0x2c, i32(values), i32(0), i32(3), i32(3), 0, 0].flat();
  const stored = header.length + page.length, name = [1, 0x61];
  const schema = [0x19, 0x2c, 0x48, name, i32(1), 0, i32(1), i32(Number(isOptional), 2), 0x18, name, 0];
  const chunk = [0x3c, i32(1), 0x29, 0x18, name, i32(codec), i64(rows), i64(stored), i64(stored), i64(4, 2), 0, 0];
  const footer = [i32(1), schema, i64(rows), 0x19, 0x1c, 0x19, 0x1c, chunk, i64(stored), i64(rows), 0, 0].flat(2);
  return Uint8Array.from([
    ...encoded("PAR1"),
    ...header,
    ...page,
    ...footer,
    footer.length,
    0,
    0,
    0,
    ...encoded("PAR1"),
  ]);
}
