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
  sendBatch,
  Shard,
  type ShardMessage,
  type Tag,
  unpack,
} from "../../algorithms/agm/sharded/sharded.ts";
import { discard } from "../../core/collections/buffers.ts";
import { apostrophized } from "../../core/table/spreadsheet_cells.ts";
import { InputError } from "../../core/text/errors.ts";
import { batchesOf } from "./batches.ts";
import { edgesOf } from "./edges.ts";
import { linesOf, LineWriter } from "./lines.ts";
import { LISTING, type Plan, READING, REFUSAL, SCANNING, toBase64 } from "./protocol.ts";
import { evidenceOf } from "./whole_table.ts";

declare const PLAN: Plan;

/** A message travels in rows of at most this many bytes, which Spark's sorter and cache hold with ease. */
const ROW_BYTES = 3 << 17;
const NULL = "\\N";

const [stepName] = Deno.args, { layout } = PLAN, settings = PLAN.settings!;
const output = new LineWriter(Deno.stdout), input = linesOf(Deno.stdin);

/** A row names its sender and the step, which together with the tag tell a message from all others. */
const post: Post = (to, { tag, from, body }) => {
  const bytes = pack(body);
  for (let at = 0; at < bytes.length; at += ROW_BYTES) {
    const part = bytes.subarray(at, at + ROW_BYTES).toBase64();
    output.write(`${to}\t${tag}\t${from}/${stepName},${at / ROW_BYTES},${part}`);
  }
  discard(bytes);
};

async function scanTable(): Promise<void> {
  for (const batch of batchesOf(input, layout)) output.write(toBase64(JSON.stringify(await evidenceOf(batch, layout))));
}

async function readTable(): Promise<void> {
  for (const batch of batchesOf(input, layout, settings.shardSize)) {
    const { rows, report } = await edgesOf(batch, PLAN);
    // A batch is known by where it starts, so that a task that is run again gives it the same key.
    const place = new TextEncoder().encode(`${batch.file} ${batch.start} ${batch.line}`);
    const digest = await crypto.subtle.digest("SHA-256", place);
    const sender = new Shard(Number(new BigUint64Array(digest)[0] >> 11n), settings, [], post);
    sendBatch(sender, rows);
    sender.send(sender.number % sender.count, "counts", report);
  }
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

/** The result's rows, with the ids in base64, and rows that have only a fifth cell, for the summary. */
function list(shard: Shard): void {
  const counts = listRows(shard, ([node, community = NULL, strength = NULL, level = NULL]) => {
    output.write(`${toBase64(apostrophized(node))}\t${community}\t${strength}\t${level}\t${NULL}`);
  });
  output.write(`${`${NULL}\t`.repeat(4)}${toBase64(JSON.stringify(counts))}`);
}

try {
  if (stepName === SCANNING) await scanTable();
  else if (stepName === READING) await readTable();
  else if (stepName === LISTING) await forEachShard(FINAL, list);
  else {
    const { takes, run } = [...INTAKE, ...fittingSteps(settings)][Number(stepName)];
    await forEachShard(takes, run);
  }
  output.flush();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  // Spark would report a broken pipe, and not the cause, if any input were left.
  await Deno.stdin.readable.pipeTo(new WritableStream());
  console.error(`${REFUSAL}${toBase64(JSON.stringify({ code: error.code, phrase: error.phrase, file: error.file }))}`);
  Deno.exit(1);
}
Deno.exit(0);
