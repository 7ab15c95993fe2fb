import { readFileSync } from "node:fs";
import { fileError } from "../files.ts";

const ESCAPES: Record<string, string> = { t: "\t", n: "\n", r: "\r", f: "\f" };
/** A comment, or else a setting with the lines onto which a backslash continues it. */
const ENTRY = /[#!].*|((?:\\(?:\r\n|[^])|[^\\\s])(?:\\(?:\r\n|[^])|[^\\\r\n])*)/g;

/** The settings of a file as Spark reads them: by the rules of `java.util.Properties`, and with values trimmed. */
export function readProperties(path: string): [name: string, value: string][] {
  let text;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    throw fileError(error, path, "Give --properties-file a file that you may read.");
  }
  return Array.from(text.matchAll(ENTRY), ([, entry]) => entry).filter(Boolean).map((entry) => {
    const line = entry.replace(/(\\\\)|\\(?:\r\n?|\n)[ \t\f]*/g, "$1");
    const [, name, value] = /^((?:\\.|[^\\\s=:])*)\s*[=:]?(.*)$/s.exec(line)!;
    return [unescaped(name), unescaped(value).trim()];
  });
}

function unescaped(text: string): string {
  return text.replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (_, code, sign) => {
    return code ? String.fromCharCode(parseInt(code, 16)) : ESCAPES[sign] ?? sign;
  });
}
