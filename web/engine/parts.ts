import { getMultipartBoundary, parseMultipart } from "npm:@remix-run/multipart-parser@1.1.3";
import { LIMITS } from "../../core/options/limits.ts";
import { openBytes, type Source } from "../../core/text/bytes.ts";
import { InputError, OptionError } from "../../core/text/errors.ts";
import { listed, printable, quoted } from "../../core/text/wording.ts";
import type { InputFile } from "../../tasks/task.ts";
import { type Expected, partsOfJson } from "./json_parts.ts";
import type { JobRequest } from "./protocol.ts";

const MOST_PARTS = 16;

type Part = [role: string, source: Source, name?: string];

/** A job's files by their role: the parts of a form, the fields of a JSON object, or else the body as the first. */
export async function filesOf({ input }: JobRequest, expected: Expected): Promise<Record<string, InputFile>> {
  const { roles, hooks } = expected, files: Record<string, InputFile> = {};
  for (const [role, source, name] of await partsOf(input, expected)) {
    if (!roles.includes(role)) {
      const remedy = `Its parts are ${listed(roles, "and")}, and options go in the query.`;
      throw new OptionError("unknown-option", `The body has no place for ${quoted(role)}. ${remedy}`);
    }
    if (files[role]) {
      throw new OptionError("conflicting-options", `The part ${role} is there twice. Send one file as each.`);
    }
    files[role] = { source, name: name ? printable(name, 200) : role, ...hooks };
  }
  if (files[roles[0]]) return files;
  throw new OptionError("missing-option", `The part ${roles[0]} is missing. Send the file under that name.`);
}

async function partsOf(input: JobRequest["input"], expected: Expected): Promise<Part[]> {
  if ("files" in input) return await Promise.all(Object.entries(input.files).map(checkedFile));
  const { body, type } = input;
  if (/^multipart\//i.test(type)) return await partsOfForm(body, type, expected);
  // Clients send JSON under these other types too, unless they are told otherwise.
  const mayBeJson = /json/i.test(type) || (/urlencoded|text\/plain|^$/i.test(type) && /^\s*\{/.test(startOf(body)));
  return mayBeJson && await partsOfJson(body, expected) || [[expected.roles[0], checkedBody(body, type)]];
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
    const remedy = "Let your client write it, and its Content-Type.";
    throw new OptionError("bad-option", `The form in the body is damaged, or has over ${MOST_PARTS} parts. ${remedy}`);
  }
}

function startOf(body: Uint8Array): string {
  return String.fromCharCode(...body.subarray(0, 1000));
}

/** A browser refuses to read a file that has changed since it was chosen, and calls that a network error. */
async function checkedFile([role, file]: [string, File]): Promise<Part> {
  await file.slice(0, 1).arrayBuffer().catch(() => {
    const text = "it has changed or moved since it was chosen, or is a folder. Choose the file again.";
    throw new InputError("unreadable", text, { file: printable(file.name, 200) });
  });
  return [role, file, file.name];
}

/** Refuses a table whose line breaks `curl -d @file` has dropped. */
function checkedBody(body: Uint8Array, type: string): Uint8Array {
  const isOneLine = /urlencoded/i.test(type) && !body.some((byte) => byte === 10 || byte === 13 || byte === 0);
  if (!isOneLine || !/^(?:[^\s,;{[<]*[\s,;]){3}[^{[<]+$/.test(startOf(body))) return body;
  const remedy = "Use curl --data-binary, or another Content-Type.";
  throw new OptionError("bad-option", `The body is a form with one long line, as curl -d makes of a file. ${remedy}`);
}
