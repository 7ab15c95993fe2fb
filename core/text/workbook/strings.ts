import { MOST_ID_TEXT } from "../../options/limits.ts";
import type { Archive } from "./archive.ts";
import { scanPart, unescaped } from "./parts.ts";

const PLAIN_STRING = /<si><t(?: xml:space="preserve")?>([^<&\r]*)<\/t><\/si>/y;

/** Whether an element holds a piece of a string. Those in `rPh` only say how to pronounce it. */
export function isStringPiece(name: string, around: readonly string[]): boolean {
  const owner = name === "t" && around.at(around.at(-1) === "r" ? -2 : -1);
  return owner === "si" || owner === "is";
}

/** The texts that the cells of all sheets refer to by number. */
export async function readSharedStrings(archive: Archive, part: string): Promise<string[]> {
  const { file } = archive, strings: string[] = [];
  let pieces = "", characters = 0;
  const add = (text: string) => {
    file.checkCount(strings.push(unescaped(text)), file.limits.nodes, "different texts");
    file.checkCount(characters += text.length, MOST_ID_TEXT, "characters of different texts");
  };
  const take = (text: string, at: number) => {
    PLAIN_STRING.lastIndex = at;
    for (let match; (match = PLAIN_STRING.exec(text)); at = PLAIN_STRING.lastIndex) add(match[1]);
    return at;
  };
  await scanPart(archive, part, {
    close(name, text, around) {
      if (isStringPiece(name, around)) pieces += text;
      if (name !== "si") return;
      add(pieces);
      pieces = "";
    },
    shortcut: { element: "si", take },
  });
  return strings;
}
