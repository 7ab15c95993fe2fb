// All SQL that Coterie sends. What a user has typed enters it only through `literal`.
import { fittingSteps, INTAKE, LASTING, type Settings, type Tag } from "../../algorithms/agm/sharded/sharded.ts";
import { asEscape } from "../../core/text/wording.ts";
import { ANSWER, LISTING, OCCUPIED, READING } from "./protocol.ts";

export const HEAD_ROWS = 1000;
const TABS = "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'";
const NO_PATTERN = "'__globPaths__' 'false'";
const MESSAGE = "shard INT, tag STRING, data STRING";

/** Where the edges are, and for Parquet the places of the ends and any weight among all columns. */
export interface SparkTable {
  path: string;
  format: "text" | "parquet";
  columns?: { used: number[]; count: number };
}

/** A text in SQL. Every sign is escaped, so it can end no string or statement and name no variable. */
export function literal(text: string): string {
  return `'${text.replace(/[^\w /.:]/g, asEscape)}'`;
}

/** A word for the shell in which Spark starts a worker. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function view({ path, format }: SparkTable): string {
  return `CREATE TEMPORARY VIEW edges USING ${format} OPTIONS (path ${literal(path)})`;
}

/** Prints a value under a name, in base64 so that it stays on its line. */
function answer(name: string, value: string, from: string): string {
  return `SELECT concat('${ANSWER}${name}:', replace(base64(CAST(${value} AS BINARY)), '\\r\\n', '')) FROM ${from}`;
}

/**
 * Answers with the first rows as `head`, and their `count`. Those of Parquet are JSON, and `names` lists its columns.
 */
export function surveyQueries(table: SparkTable): string[] {
  const record = "to_json(struct(*), map('ignoreNullFields', 'false'))";
  const head = table.format === "text"
    ? [answer("head", "value", `edges WHERE input_file_block_start() = 0 LIMIT ${HEAD_ROWS}`)]
    : [
      answer("head", record, `edges LIMIT ${HEAD_ROWS}`),
      answer("names", `to_json(json_object_keys(${record}))`, "edges LIMIT 1"),
    ];
  return [view(table), ...head, answer("count", "string(count(*))", "edges")];
}

/**
 * The whole job, which writes the folder `output` and answers with `counts`. `command` starts the worker in a shell.
 */
export function fitQueries(
  table: SparkTable,
  settings: Settings,
  files: { worker: string; command: string; output: string },
): string[] {
  const { shards } = settings, keys = partitionKeys(shards).join(", ");
  const through = (step: string | number, columns: string, from: string, types = MESSAGE) =>
    `SELECT TRANSFORM(${columns}) ${TABS} USING ${
      literal(`${files.command} ${step}`)
    } AS (${types}) ${TABS} FROM (${from})`;
  const exchanged = (step: string | number, from: string, types?: string) => {
    const keyed =
      `SELECT /*+ REPARTITION(${shards}, key) */ *, array(${keys})[shard] AS key FROM (${from}) SORT BY shard`;
    return through(step, "shard, tag, data", keyed, types);
  };
  const built = (tags: Tag[], not = "") => `SELECT * FROM built WHERE tag ${not} IN (${tags.map(literal)})`;
  const queries = [
    // Spark itself refuses to make a table in a folder that holds anything, but would replace a file.
    `CREATE TABLE present (value STRING) USING text OPTIONS (${NO_PATTERN}) LOCATION ${literal(files.output)}`,
    `SELECT raise_error('${OCCUPIED}') FROM present LIMIT 1`,
    view(table),
    `ADD FILE ${literal(files.worker)}`,
  ];
  const cache = (name: string, query: string) =>
    queries.push(`CACHE LAZY TABLE ${name} OPTIONS ('storageLevel' 'DISK_ONLY') AS ${query}`);

  let latest = through(READING, "place, line", rowsOf(table));
  INTAKE.forEach((_, step) => latest = exchanged(step, latest));
  cache("built", latest);
  latest = built(LASTING, "NOT");
  fittingSteps(settings).forEach(({ takes }, at) => {
    const lasting = LASTING.filter((tag) => takes.includes(tag)), step = INTAKE.length + at;
    latest = exchanged(step, lasting.length > 0 ? `(${latest}) UNION ALL ${built(lasting)}` : latest);
  });
  cache("listed", exchanged(LISTING, latest, "node STRING, community STRING, strength STRING, counts STRING"));
  return [
    ...queries,
    `CREATE TABLE communities USING csv OPTIONS (header true, escape '"', ignoreLeadingWhiteSpace false, ` +
    `ignoreTrailingWhiteSpace false, ${NO_PATTERN}) LOCATION ${literal(files.output)} AS ` +
    "SELECT CAST(unbase64(node) AS STRING) AS node, community, strength FROM listed WHERE counts IS NULL",
    answer("counts", "unbase64(counts)", "listed WHERE counts IS NOT NULL"),
  ];
}

/** Each row's place, which is its file and where its split starts, and its line or its tuple as JSON. */
function rowsOf({ columns }: SparkTable): string {
  const place = "concat(input_file_block_start(), ' ', substring_index(input_file_name(), '/', -1)) AS place";
  if (!columns) return `SELECT ${place}, value AS line FROM edges`;
  // Columns are called by their places, so that no name of one has to be written here.
  const names = Array.from({ length: columns.count }, (_, at) => `c${at}`);
  const cells = columns.used.map((at) => `CAST(c${at} AS STRING)`);
  return `SELECT place, to_json(array(${cells})) AS line FROM (SELECT ${place}, * FROM edges) AS t (place, ${names})`;
}

/**
 * For each shard, a number that Spark's Murmur3 hash sends to a partition of its own. Only the balance rests on this:
 * a worker can take several shards.
 */
export function partitionKeys(shards: number): number[] {
  const keys = new Array<number>(shards), rotated = (bits: number, by: number) => bits << by | bits >>> (32 - by);
  for (let key = 0, found = 0; found < shards; key++) {
    let hash = Math.imul(rotated(Math.imul(key, 0xcc9e2d51), 15), 0x1b873593);
    hash = (Math.imul(rotated(42 ^ hash, 13), 5) + 0xe6546b64) ^ 4;
    hash = Math.imul(hash ^ hash >>> 16, 0x85ebca6b);
    hash = Math.imul(hash ^ hash >>> 13, 0xc2b2ae35);
    const partition = ((hash ^ hash >>> 16) % shards + shards) % shards;
    if (keys[partition] === undefined) found++;
    keys[partition] ??= key;
  }
  return keys;
}
