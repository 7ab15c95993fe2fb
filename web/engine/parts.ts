import { getMultipartBoundary, parseMultipart } from "npm:@remix-run/multipart-parser@1.1.1";
import type { InputFile } from "../../algorithms/tasks/task.ts";
import { OptionError } from "../../core/errors.ts";
import { flagName, optionOf } from "../../core/flags.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Declarations } from "../../core/options.ts";
import { openBytes, type Source } from "../../core/text/bytes.ts";
import { isRecord, readJson } from "../../core/text/json.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { listed, printable, quoted } from "../../core/wording.ts";
import type { Job } from "./protocol.ts";

const MOST_PARTS = 16;

type Part = [role: string, source: Source, name?: string];

/** What a route takes, and what its readers are given. */
interface Expected {
  roles: string[];
  declarations: Declarations;
  hooks: Pick<InputFile, "signal" | "limits">;
}

/** A job's files by their role: the parts of a form, the fields of a JSON object, or else the body as the first. */
export async function filesOf({ input }: Job, expected: Expected): Promise<Record<string, InputFile>> {
  const { roles, hooks } = expected, files: Record<string, InputFile> = {};
  const parts = "files" in input
    ? Object.entries(input.files).map(([role, file]): Part => [role, file, file.name])
    : /^multipart\//i.test(input.type)
    ? await partsOfForm(input.body, input.type, expected)
    : /^application\/(?:[\w.-]+\+)?json\b/i.test(input.type) && await partsOfJson(input.body, expected) ||
      [[roles[0], checkedBody(input.body, input.type)] as Part];
  for (const [role, source, name] of parts) {
    if (!roles.includes(role)) throw strayError(role, expected);
    if (files[role]) throw new OptionError(`The part ${role} is there twice. Send one file as each.`);
    files[role] = { source, name: name ? printable(name, 200) : role, ...hooks };
  }
  if (!files[roles[0]]) throw new OptionError(`The part ${roles[0]} is missing. Send the file under that name.`);
  return files;
}

/** `Response.formData` bounds neither the parts nor their headers, and decodes a field as UTF-8 whatever it is in. */
async function partsOfForm(body: Uint8Array, type: string, { hooks }: Expected): Promise<Part[]> {
  const { chunks } = await openBytes(body, (hooks.limits ?? LIMITS).bytes, "the body"), inflated: Uint8Array[] = [];
  for await (const chunk of chunks) inflated.push(chunk);
  const bounds = { maxParts: MOST_PARTS, maxFileSize: Infinity, maxTotalSize: Infinity };
  try {
    return [...parseMultipart(inflated, { boundary: getMultipartBoundary(type) ?? "", ...bounds })]
      // A browser sends an empty part for a file that was not chosen.
      .filter(({ size, filename }) => size > 0 || filename)
      .map(({ name = "", bytes, filename }) => [name, bytes, filename]);
  } catch {
    throw new OptionError(
      `The form in the body is damaged, or has over ${MOST_PARTS} parts. Let your client write it, and its Content-Type.`,
    );
  }
}

/** The fields of `{ "graph": …, "attributes": … }`, each a file's text or JSON. Nothing for JSON that is itself a file. */
async function partsOfJson(body: Uint8Array, expected: Expected): Promise<Part[] | undefined> {
  const { roles, declarations, hooks } = expected;
  const root = await TextFile.use(body, { name: roles[0], ...hooks }, readJson).catch(() => undefined);
  if (!isRecord(root) || "formatVersion" in root) return;
  const names = Object.keys(root), isOption = (name: string) => optionOf(declarations, flagName(name)) !== undefined;
  if (names.some((name) => /^(?:nodes|edges|links)$/i.test(name))) {
    // The reader of graphs would pass over these in silence.
    const isStray = ([name, value]: [string, unknown]) => {
      if (name === "options") return isRecord(value) && Object.keys(value).some(isOption);
      return name === "attributes" ? typeof value === "string" : ["k", "method", "seed", "level"].includes(name);
    };
    const stray = Object.entries(root).find(isStray);
    if (stray) throw strayError(stray[0], expected);
    return;
  }
  const isKnown = (name: string) => roles.includes(name) || name === "options" || isOption(name);
  if (!names.some((name) => roles.includes(name)) || !(typeof root[roles[0]] === "string" || names.every(isKnown))) {
    return;
  }
  return names.filter((name) => root[name] !== null).map((name) => {
    return [name, typeof root[name] === "string" ? root[name] : JSON.stringify(root[name])];
  });
}

/** Refuses a table whose line breaks `curl -d @file` has dropped. */
function checkedBody(body: Uint8Array, type: string): Uint8Array {
  const isOneLine = /urlencoded/i.test(type) && !body.some((byte) => byte === 10 || byte === 13 || byte === 0);
  if (!isOneLine || !/^(?:[^\s,;{[<]*[\s,;]){3}[^{[<]+$/.test(String.fromCharCode(...body.subarray(0, 1000)))) {
    return body;
  }
  throw new OptionError(
    "The body is a form with one long line, as curl -d makes of a file. Use curl --data-binary, or another Content-Type.",
  );
}

function strayError(name: string, { roles }: Expected): OptionError {
  return new OptionError(
    `The body has no place for ${quoted(name)} there. Its parts are ${
      listed(roles, "and")
    }, and options go in the query.`,
  );
}
