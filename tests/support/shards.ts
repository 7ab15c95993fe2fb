// Does in memory what Spark does.
import {
  FINAL,
  fittingSteps,
  INTAKE,
  LASTING,
  listRows,
  pack,
  sendBatch,
  Shard,
  unpack,
} from "../../algorithms/agm/sharded/sharded.ts";
import { batchesOf, FLOAT_MARK } from "../../cli/spark/batches.ts";
import { edgesOf } from "../../cli/spark/edges.ts";
import { checkReading, describeTable, readingNotes } from "../../cli/spark/summary.ts";
import { surveyTable } from "../../cli/spark/survey.ts";
import { evidenceOf } from "../../cli/spark/whole_table.ts";
import { Random } from "../../core/collections/random.ts";
import { GraphBuilder } from "../../core/graph/graph_builder.ts";
import { repeatsOf } from "../../core/readers/read_graph.ts";
import { assert } from "./assert.ts";

/** Runs steps on all shards, and delivers their messages in a random order. */
class Exchange {
  mail = [];
  /** By step: the most bytes that a shard got. */
  largest = {};

  constructor(settings, random) {
    this.settings = { seed: 0, tightOnly: false, threads: 1, maxMemory: 4096, ...settings };
    this.random = random;
  }

  post = (to, { tag, from, body }) => this.mail.push({ to, tag, from, bytes: pack(body) });

  send(rows) {
    sendBatch(new Shard(this.random.seed(), this.settings, [], this.post), rows);
  }

  async run(steps) {
    for (const { name, takes, run } of steps) {
      const taken = this.mail.filter(({ tag }) => takes.includes(tag));
      this.mail = this.mail.filter(({ tag }) => !takes.includes(tag) || LASTING.includes(tag));
      for (const [to, own] of Map.groupBy(this.random.shuffle(taken), ({ to }) => to)) {
        this.largest[name] = Math.max(this.largest[name] ?? 0, own.reduce((sum, { bytes }) => sum + bytes.length, 0));
        const inbox = own.map(({ tag, from, bytes }) => ({ tag, from, body: unpack(bytes) }));
        await run(new Shard(to, this.settings, inbox, this.post));
      }
    }
  }
}

/** Fits a list of edges. `shuffle` seeds the order of rows and messages. `communities` are the last level's. */
export async function fitInShards(edges, { shuffle = 0, batchRows = 5000, ...given }) {
  const random = new Random(shuffle), shuffled = random.shuffle([...edges]);
  const exchange = new Exchange({ shardSize: Math.ceil(edges.length / given.shards), ...given }, random);
  for (let at = 0; at < edges.length; at += batchRows) {
    const builder = new GraphBuilder();
    for (const [source, target, weight = 1] of shuffled.slice(at, at + batchRows)) {
      builder.addEdge(builder.ids.code(`${source}`), builder.ids.code(`${target}`), weight);
    }
    exchange.send(builder.listRows());
  }
  const rows = [], reports = [], list = (shard) => reports.push(...listRows(shard, (row) => rows.push(row)));
  await exchange.run([...INTAKE, ...fittingSteps(exchange.settings), { name: "listing", takes: FINAL, run: list }]);
  // On Spark, a message that no step takes would end up in the result.
  assert.deepEqual(exchange.mail.map(({ tag }) => tag).filter((tag) => !LASTING.includes(tag)), []);
  const levels = levelsIn(rows), mainLevel = reports.find(({ mainLevel }) => mainLevel)?.mainLevel ?? 1;
  return { rows: rows.sort(), reports, largest: exchange.largest, levels, mainLevel, communities: levels.at(-1) ?? [] };
}

/** Of rows of node, community, strength and level: each level's communities as lists of nodes, coarsest first. */
export function levelsIn(rows) {
  const levels = Map.groupBy(rows.filter(([, community]) => community), ([, , , level]) => level);
  return Array.from(levels).sort(([a], [b]) => a - b).map(([, own]) =>
    Array.from(Map.groupBy(own, ([, community]) => community).values(), (rows) => rows.map(([node]) => node))
  );
}

/**
 * Reads files as far as each shard's piece of the graph. A file is text or, for Parquet, a list of records. Batches are
 * as small as they can be. `scans` counts the passes that settle what the first rows leave in doubt.
 */
export async function readInShards(files, { skipsMalformed, ...given } = {}) {
  const rowsOf = (file) => typeof file === "string" ? file.replace(/^\ufeff|\r?\n$/g, "").split(/\r\n?|\n/) : file;
  const all = Object.entries(files).map(([name, file]) => ({ name, rows: rowsOf(file) }));
  const isParquet = typeof all[0].rows[0] !== "string", names = Object.keys(all[0].rows[0]);
  const cellOf = (value) => value === undefined || value === null ? null : `${value % 1 ? FLOAT_MARK : " "}${value}`;
  const linesOf = ({ columns }) =>
    all.flatMap(({ name, rows }) =>
      rows.map((row) =>
        `0 ${name}\t${columns ? JSON.stringify(columns.used.map((at) => cellOf(row[names[at]]))) : row}`
      )
    );
  let scans = 0;
  const cluster = {
    look: () => ({
      files: all.map(({ name, rows }) => ({ file: `file:///data/${name}`, size: rows.length })),
      first: `file:///data/${all[0].name}`,
      head: all[0].rows.slice(0, 20_000).map((row) => isParquet ? JSON.stringify(row) : row),
      names,
      allNames: all.flatMap(({ rows }) => Object.keys(rows[0])),
    }),
    scan(table, layout) {
      scans++;
      return Array.fromAsync([...batchesOf(linesOf(table), layout, 1)].reverse(), (batch) => evidenceOf(batch, layout));
    },
  };
  const options = { weights: true, ...given }, reports = [], ids = [], links = [];
  const survey = await surveyTable(cluster, { name: "data", path: isParquet ? "data.parquet" : "data" }, options);
  const exchange = new Exchange({ shards: 3, repeats: repeatsOf(options) }, new Random(0));
  for (const batch of batchesOf(linesOf(survey.table), survey.layout, 1)) {
    const { rows, report } = await edgesOf(batch, { layout: survey.layout, skipsMalformed });
    exchange.send(rows);
    reports.push(report);
  }
  const collect = (shard) => {
    const [{ ids: own } = { ids: [] }] = shard.bodies("roster"), [piece] = shard.bodies("piece");
    own.forEach((id, node) => {
      ids[shard.numberAt(node)] = id;
      for (let at = piece.offsets[node]; at < piece.offsets[node + 1]; at++) {
        links.push([id, piece.known[piece.entries[at]], piece.weights?.[at] ?? 1]);
      }
    });
    reports.push({ nodes: own.length }, ...shard.bodies("counts"));
  };
  await exchange.run([...INTAKE, { name: "collecting", takes: ["roster", "piece", "counts"], run: collect }]);
  checkReading("data", survey, reports);
  return {
    ids: ids.flat().sort(),
    links: links.map(([id, other, weight]) => [id, ids[other], weight]).sort(),
    summary: describeTable("data", survey, exchange.settings, reports),
    notes: readingNotes(survey, reports),
    scans,
  };
}
