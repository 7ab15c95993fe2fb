/**
 * The program through which Spark streams each partition. Its argument is the step, and its rows are tab-separated.
 * `deno task bundle` makes one file of it.
 *
 * @module
 */
import {
  FINAL,
  fittingSteps,
  INTAKE,
  joined,
  listRows,
  pack,
  type Post,
  readBatch,
  sendBatch,
  Shard,
  type ShardMessage,
  type Tag,
  unpack,
} from "../../algorithms/agm/sharded/sharded.ts";
import { discard } from "../../core/collections/buffers.ts";
import { apostrophized } from "../../core/table/spreadsheet_cells.ts";
import { InputError } from "../../core/text/errors.ts";
import { grouped } from "../../core/text/wording.ts";
import { linesOf, LineWriter } from "./lines.ts";
import { CAUSES_SHOWN, LISTING, malformedRow, type Plan, READING, REFUSAL, toBase64 } from "./protocol.ts";

declare const PLAN: Plan;

/** A message travels in rows of at most this many bytes, which Spark's sorter and cache hold with ease. */
const ROW_BYTES = 3 << 17;
const BATCH = { rows: 100_000, characters: 2 ** 24 };
const NULL = "\\N";

const [stepName] = Deno.args, { settings } = PLAN, output = new LineWriter(Deno.stdout), input = linesOf(Deno.stdin);

/** A row names its sender and the step, which together with the tag tell a message from all others. */
const post: Post = (to, { tag, from, body }) => {
  const bytes = pack(body);
  for (let at = 0; at < bytes.length; at += ROW_BYTES) {
    const part = bytes.subarray(at, at + ROW_BYTES).toBase64();
    output.write(`${to}\t${tag}\t${from}/${stepName},${at / ROW_BYTES},${part}`);
  }
  discard(bytes);
};

/** Rows are a place in a file, which is the same throughout one split of it, and a line or a tuple. */
async function readTable(): Promise<void> {
  const most = Math.min(BATCH.rows, settings.shardSize);
  let rows: string[] = [], characters = 0, place = "", before = 0;
  for (const line of input) {
    const isNewSplit = !line.startsWith(place) || place === "";
    if (isNewSplit || rows.length >= most || characters >= BATCH.characters) {
      await readRows(rows, place, before);
      before = isNewSplit ? 0 : before + rows.length;
      rows = [];
      characters = 0;
      place = line.slice(0, line.indexOf("\t") + 1);
    }
    rows.push(line.slice(place.length));
    characters += line.length;
  }
  await readRows(rows, place, before);
}

async function readRows(rows: string[], place: string, before: number): Promise<void> {
  if (rows.length === 0) return;
  const [, start, file] = /^(\d+) (.*)\t$/s.exec(place)!, skipped = { skippedRows: 0, causes: [] as string[] };
  const split = start === "0" ? "" : ` after byte ${grouped(+start)}`;
  const graph = await readBatch(rows, PLAN.layout, (row, cause) => {
    const where = `${PLAN.layout.head ? "line" : "row"} ${before + row + 1}${split}`;
    const message = malformedRow(`${decodeURIComponent(file)} ${where}`, cause, PLAN.skipsMalformed);
    if (skipped.skippedRows++ < CAUSES_SHOWN) skipped.causes.push(message);
  });
  // A batch is known by what it holds and where, so that a task that is run again gives it the same key.
  const content = new TextEncoder().encode(`${place}${before}\n${rows.join("\n")}`);
  const digest = await crypto.subtle.digest("SHA-256", content);
  const batch = new Shard(Number(new BigUint64Array(digest)[0] >> 11n), settings, [], post);
  sendBatch(batch, graph);
  if (skipped.skippedRows > 0) batch.send(batch.number % batch.count, "counts", skipped);
}

/** Runs a step on each shard of the input, whose rows stand together. Messages that it does not take are handed on. */
async function forEachShard(takes: Tag[], run: (shard: Shard) => void | Promise<void>): Promise<void> {
  const parts = new Map<string, Uint8Array[]>();
  let current = "";
  const finish = () => {
    const inbox = Array.from(parts, ([key, pieces]): ShardMessage => {
      const [tag, from] = key.split("\t");
      const bytes = joined(pieces, Uint8Array), body = unpack(bytes);
      [bytes, ...pieces].forEach(discard);
      return { tag: tag as Tag, from: parseInt(from), body };
    });
    parts.clear();
    return inbox.length > 0 ? run(new Shard(Number(current), settings, inbox, post)) : undefined;
  };
  for (const line of input) {
    const [head, shard, tag, from, part] = /^(\d+)\t(\w+)\t([\w/]+),(\d+),/.exec(line)!, key = `${tag}\t${from}`;
    if (shard !== current) await finish();
    current = shard;
    if (!takes.includes(tag as Tag)) output.write(line);
    else {
      if (!parts.has(key)) parts.set(key, []);
      parts.get(key)![Number(part)] = Uint8Array.fromBase64(line.slice(head.length));
    }
  }
  await finish();
}

/** The result's rows, with the ids in base64, and rows that have only a fourth cell, for the summary. */
function list(shard: Shard): void {
  const counts = listRows(shard, ([node, community = NULL, strength = NULL]) => {
    output.write(`${toBase64(apostrophized(node))}\t${community}\t${strength}\t${NULL}`);
  });
  output.write(`${NULL}\t${NULL}\t${NULL}\t${toBase64(JSON.stringify(counts))}`);
}

try {
  const step = [...INTAKE, ...fittingSteps(settings)][Number(stepName)];
  if (stepName === READING) await readTable();
  else if (stepName === LISTING) await forEachShard(FINAL, list);
  else await forEachShard(step.takes, step.run);
  output.flush();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  // Spark would report a broken pipe, and not the cause, if any input were left.
  await Deno.stdin.readable.pipeTo(new WritableStream());
  console.error(`${REFUSAL}${toBase64(JSON.stringify({ code: error.code, phrase: error.phrase }))}`);
  Deno.exit(1);
}
Deno.exit(0);
