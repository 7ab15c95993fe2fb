import { SaxesParser } from "npm:saxes@6.0.0";
import { DEEPEST_NESTING, WORKBOOK } from "../../options/limits.ts";
import type { Archive } from "./archive.ts";

/** Gets the elements of a part by their names without a prefix. */
export interface PartVisitor {
  open?(name: string, attributes: Record<string, string | undefined>, parent?: string): void;
  /** `text` is that of an element without children, and `around` has the elements that it lies in. */
  close?(name: string, text: string, around: readonly string[]): void;
  done?(): boolean;
  /** A quicker way through a run of like elements: it takes those that it can at `at`, and returns where it stopped. */
  shortcut?: { element: string; take(text: string, at: number): number };
}

/** Streams the XML of one part of a workbook. */
export async function scanPart(archive: Archive, part: string, visitor: PartVisitor): Promise<void> {
  const { file } = archive, { shortcut } = visitor, parser = new SaxesParser(), names: string[] = [];
  const longest = Math.min(WORKBOOK.longestElement, file.limits.values), endTag = `</${shortcut?.element}>`;
  // These places count the characters that the parser was given.
  let text = "", written = 0, lastOpen = 0, lastEnd = -1;
  parser.on("opentag", ({ name, attributes }) => {
    const local = name.slice(name.indexOf(":") + 1);
    visitor.open?.(local, attributes, names.at(-1));
    if (names.push(local) > DEEPEST_NESTING) throw file.damaged();
    text = "";
    lastOpen = parser.position;
  });
  parser.on("closetag", ({ name }) => {
    const local = names.pop()!;
    visitor.close?.(local, text, names);
    if (name === shortcut?.element) lastEnd = parser.position;
  });
  parser.on("text", (more) => text += more);
  parser.on("cdata", (more) => text += more);
  for await (const piece of archive.text(part)) {
    for (let at = 0; at < piece.length;) {
      if (lastEnd === written) at = shortcut!.take(piece, at);
      const found = shortcut ? piece.indexOf(endTag, at) : -1, end = found < 0 ? piece.length : found + endTag.length;
      parser.write(piece.slice(at, end));
      written += end - at;
      at = end;
      file.checkCount(written - lastOpen, longest, "characters of XML without a new element", "Check the file.");
      if (visitor.done?.()) return;
    }
  }
  parser.close();
}

/** Excel writes a character that XML cannot hold as `_x000D_`. */
export function unescaped(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}
