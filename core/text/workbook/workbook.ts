// Excel's workbooks (ECMA-376): a zip archive of XML parts, which name each other through lists of relationships.
import { WORKBOOK } from "../../options/limits.ts";
import type { Grid, Wanted } from "../grid.ts";
import type { PackedFile } from "../packed_file.ts";
import { quoted } from "../wording.ts";
import { Archive } from "./archive.ts";
import { chooseSheet, type Sheet } from "./choose_sheet.ts";
import { readNumberKinds } from "./number_formats.ts";
import { scanPart, unescaped } from "./parts.ts";
import { readSheet } from "./sheet.ts";
import { readSharedStrings } from "./strings.ts";

const SAVE = "which is not read. Save it as .xlsx or CSV.";
const NO_TABLE = "not a graph or a table. Copy its table into a workbook, or save that as CSV.";
/** Other zip archives, by a part that they have. */
const OTHERS: Record<string, string> = {
  "xl/workbook.bin": `a binary workbook (.xlsb), ${SAVE}`,
  "content.xml": `an OpenDocument file such as .ods, ${SAVE}`,
  "Index/Document.iwa": `a file of Apple's Numbers or Pages, ${SAVE}`,
  "word/document.xml": `a Word document, ${NO_TABLE}`,
  "ppt/presentation.xml": `a PowerPoint presentation, ${NO_TABLE}`,
};

interface Relationship {
  /** The last word of its type, such as "worksheet". */
  type: string;
  part: string;
}

/** One sheet of a workbook: the one that is asked for, or else the one that holds what is wanted. */
export function openWorkbook(file: PackedFile, asked?: string | number, wanted?: Wanted): Promise<Grid> {
  return file.decoding(async () => {
    const archive = await Archive.open(file), main = await mainPartOf(archive);
    const related = await relationshipsOf(archive, main),
      { sheets, isFrom1904 } = await readMain(archive, main, related);
    const { name, part } = await chooseSheet(archive, sheets, asked, wanted), sheet = `sheet ${quoted(name)}`;
    const [shared, styles] = ["sharedStrings", "styles"].map((type) => partOfType(archive, related, type));
    archive.checkSizes([part, shared, styles]);
    const strings = shared ? await readSharedStrings(archive, shared) : [];
    const kinds = styles ? await readNumberKinds(archive, styles) : [], lineName = `${sheet} row`;
    const cells = part && await readSheet(archive, part, { strings, kinds, isFrom1904, lineName });
    if (!cells || cells.isEmpty) throw file.error("empty", `${sheet} is empty. Check that it is the right one.`);
    return {
      title: `${sheet} of a workbook`,
      isNamed: false,
      lineName,
      scan: (visit, done) => Promise.try(() => cells.scan(visit, done)),
    };
  });
}

async function mainPartOf(archive: Archive): Promise<string> {
  const other = Object.keys(OTHERS).find((part) => archive.has(part));
  const main = other ? undefined : partOfType(archive, await relationshipsOf(archive, ""), "officeDocument");
  if (main) return main;
  const what = other ? OTHERS[other] : "a zip archive, but no workbook. Unpack it, and give the file in it.";
  throw archive.file.error("wrong-file", `this is ${what}`);
}

/** The parts that one refers to, by the ids that it uses for them. */
async function relationshipsOf(archive: Archive, part: string): Promise<Map<string, Relationship>> {
  const list = part.replace(/[^/]*$/, "_rels/$&.rels"), related = new Map<string, Relationship>();
  if (!archive.has(list)) return related;
  await scanPart(archive, list, {
    open(name, { Id = "", Type = "", Target = "" }) {
      if (name !== "Relationship") return;
      const path = URL.parse(Target.replaceAll("\\", "/"), `zip://archive/${part}`)?.pathname.slice(1) ?? "";
      related.set(Id, {
        type: Type.slice(Type.lastIndexOf("/") + 1),
        part: archive.has(path) ? path : decodeURI(path),
      });
      archive.file.checkCount(related.size, 2 * WORKBOOK.sheets, "parts");
    },
  });
  return related;
}

function partOfType(archive: Archive, related: Map<string, Relationship>, wanted: string): string | undefined {
  return related.values().find(({ type, part }) => type === wanted && archive.has(part))?.part;
}

async function readMain(
  archive: Archive,
  main: string,
  related: Map<string, Relationship>,
): Promise<{ sheets: Sheet[]; isFrom1904: boolean }> {
  const { file } = archive, sheets: Sheet[] = [], taken = new Set<string>();
  let isFrom1904 = false;
  await scanPart(archive, main, {
    open(element, { name = "", state = "visible", date1904, ...others }, parent) {
      if (element === "workbookPr") isFrom1904 ||= date1904 === "1" || date1904 === "true";
      if (element !== "sheet" || parent !== "sheets") return;
      const target = related.get(Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1] ?? "");
      const part = target?.type === "worksheet" ? target.part : undefined;
      if (part && taken.has(part.toLowerCase())) throw file.damaged();
      if (part) taken.add(part.toLowerCase());
      file.checkCount(
        sheets.push({ name: unescaped(name), part, isHidden: state !== "visible" }),
        WORKBOOK.sheets,
        "sheets",
      );
    },
  });
  if (sheets.length === 0) throw file.damaged();
  return { sheets, isFrom1904 };
}
