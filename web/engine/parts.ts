import { getMultipartBoundary, parseMultipart } from "npm:@remix-run/multipart-parser@1.1.3";
import type { InputFile } from "../../tasks/task.ts";
import { InputError, OptionError } from "../../core/text/errors.ts";
import { LIMITS } from "../../core/options/limits.ts";
import type { Declarations } from "../../core/options/options.ts";
import { openBytes, type Source } from "../../core/text/bytes.ts";
import { readJson } from "../../core/text/json.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { listed, printable, quoted } from "../../core/text/wording.ts";
import { fieldsOf } from "./json_parts.ts";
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
    ? await Promise.all(Object.entries(input.files).map(([role, file]) => checkedFile(role, file)))
    : /^multipart\//i.test(input.type)
    ? await partsOfForm(input.body, input.type, expected)
    : await partsOfJson(input.body, input.type, expected) ?? [[roles[0], checkedBody(input.body, input.type)] as Part];
  for (const [role, source, name] of parts) {
    if (!roles.includes(role)) throw strayError(role, expected);
    if (files[role]) throw new OptionError("todo", `The part ${role} is there twice. Send one file as each.`);
    files[role] = { source, name: name ? printable(name, 200) : role, ...hooks };
  }
  if (!files[roles[0]]) {
    throw new OptionError("todo", `The part ${roles[0]} is missing. Send the file under that name.`);
  }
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
      "todo",
      `The form in the body is damaged, or has over ${MOST_PARTS} parts. Let your client write it, and its Content-Type.`,
    );
  }
}

/** Clients send JSON under these types too, unless they are told otherwise. Any other body is a file. */
async function partsOfJson(
  body: Uint8Array,
  type: string,
  { roles, declarations, hooks }: Expected,
): Promise<Part[] | undefined> {
  const mayBe = /json/i.test(type) || (/urlencoded|text\/plain|^$/i.test(type) && /^\s*\{/.test(startOf(body)));
  // What is wrong with JSON that cannot be read is said by the reader of files.
  const root = mayBe && await TextFile.use(body, { name: roles[0], ...hooks }, readJson).catch(() => undefined);
  return fieldsOf(root, roles, declarations);
}

function startOf(body: Uint8Array): string {
  return String.fromCharCode(...body.subarray(0, 1000));
}

/** A browser refuses to read a file that has changed since it was chosen, and calls that a network error. */
async function checkedFile(role: string, file: File): Promise<Part> {
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new InputError(
      "todo",
      "it has changed or moved since it was chosen, or is a folder. Choose the file again.",
      {
        file: printable(file.name, 200),
      },
    );
  });
  return [role, file, file.name];
}

/** Refuses a table whose line breaks `curl -d @file` has dropped. */
function checkedBody(body: Uint8Array, type: string): Uint8Array {
  const isOneLine = /urlencoded/i.test(type) && !body.some((byte) => byte === 10 || byte === 13 || byte === 0);
  if (!isOneLine || !/^(?:[^\s,;{[<]*[\s,;]){3}[^{[<]+$/.test(startOf(body))) {
    return body;
  }
  throw new OptionError(
    "todo",
    "The body is a form with one long line, as curl -d makes of a file. Use curl --data-binary, or another Content-Type.",
  );
}

function strayError(name: string, { roles }: Expected): OptionError {
  return new OptionError(
    "todo",
    `The body has no place for ${quoted(name)}. Its parts are ${listed(roles, "and")}, and options go in the query.`,
  );
}
