// All SQL that Coterie sends. What a user has typed enters it only through `literal`.
import { fittingSteps, INTAKE, LASTING, type Settings, type Tag } from "../../algorithms/agm/sharded/sharded.ts";
import { MOST_ROWS_SAMPLED } from "../../core/table/sample.ts";
import { WIDE_SAMPLE } from "../../core/table/table.ts";
import { asEscape } from "../../core/text/wording.ts";
import { FLOAT_MARK } from "./batches.ts";
import { ANSWER, LISTING, OCCUPIED, READING, SCANNING } from "./protocol.ts";

/** The first rows are as many as `detect` may look at to choose the columns. */
const HEAD = { rows: WIDE_SAMPLE.rows, characters: WIDE_SAMPLE.length };
const TABS = "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'";
const NO_PATTERN = "'__globPaths__' 'false'";
const MESSAGE = "shard INT, tag STRING, data STRING";

/** Where the edges are, and for Parquet the places of the ends and any weight among all columns. */
export interface SparkTable {
  path: string;
  format: "text" | "parquet";
  columns?: { used: number[]; count: number };
  /** Whether its subfolders are all named `key=value`, and so give further columns. */
  isPartitioned?: boolean;
  /** What the URLs of all its files start with, and their names in messages do not. */
  root?: string;
}

/** The worker's file, and the command that starts it in a shell. */
export interface Worker {
  file: string;
  command: string;
}

/** A text in SQL. Every sign is escaped, so it can end no string or statement and name no variable. */
export function literal(text: string): string {
  return `'${text.replace(/[^\w /.:]/g, asEscape)}'`;
}

/** A word for the shell in which Spark starts a worker. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Unless it is told otherwise, Spark passes over subfolders, and takes the columns of all files from one. */
function view({ path, format, isPartitioned }: SparkTable, name = "edges", mergesColumns = false): string {
  const options = `path ${literal(path)}, recursiveFileLookup ${!isPartitioned}, mergeSchema ${mergesColumns}`;
  return `CREATE TEMPORARY VIEW ${name} USING ${format} OPTIONS (${options})`;
}

/** Prints a value under a name, in base64 so that it stays on its line. */
function answer(name: string, value: string, from: string): string {
  return `SELECT concat('${ANSWER}${name}:', replace(base64(CAST(${value} AS BINARY)), '\\r\\n', '')) FROM ${from}`;
}

/**
 * Answers with the `files`, each with its number of rows, and with the `head` of the `first` that has enough of them. A
 * row of Parquet is JSON. `names` then lists its columns, and `allNames` those that any file has.
 */
export function surveyQueries(table: SparkTable): string[] {
  const isText = table.format === "text", asJson = (row: string) => `to_json(${row}, map('ignoreNullFields', 'false'))`;
  const first = `(SELECT min_by(file, struct(-least(size, ${MOST_ROWS_SAMPLED}), file)) FROM files)`;
  const rows = `SELECT ${isText ? "value" : "struct(*)"} AS record, input_file_name() AS file, ` +
    "input_file_block_start() AS start, monotonically_increasing_id() AS place FROM edges";
  // A split of Parquet has only the row groups whose middle is in it, so the first may have none.
  const own = `SELECT * FROM (${rows}) WHERE file = ${first}${isText ? " AND start = 0" : ""}`;
  const head = `SELECT ${isText ? "record" : asJson("record")} AS line, start, place ` +
    `FROM (${own} ORDER BY start, place LIMIT ${HEAD.rows})`;
  const measured =
    `SELECT *, sum(length(line) + 1) OVER (ORDER BY start, place) - length(line) AS above FROM (${head})`;
  const names = (name: string, from: string) =>
    answer(name, `to_json(json_object_keys(${asJson("struct(*)")}))`, `${from} LIMIT 1`);
  return [
    "SET spark.sql.shuffle.partitions=1",
    view(table),
    "CACHE TABLE files AS SELECT file, count(*) AS size FROM (SELECT input_file_name() AS file FROM edges) GROUP BY file",
    answer("files", "to_json(struct(file, size))", "files"),
    answer("first", first, "files LIMIT 1"),
    answer("head", "line", `(${measured}) WHERE above <= ${HEAD.characters} ORDER BY start, place`),
    ...isText ? [] : [names("names", "edges"), view(table, "merged", true), names("allNames", "merged")],
  ];
}

/** Answers with the `evidence` of each batch. */
export function scanQueries(table: SparkTable, worker: Worker): string[] {
  const scanned = transformed(worker, SCANNING, "place, line", rowsOf(table), "evidence STRING");
  return [view(table), `ADD FILE ${literal(worker.file)}`, answer("evidence", "unbase64(evidence)", `(${scanned})`)];
}

function transformed(
  { command }: Worker,
  step: string | number,
  columns: string,
  from: string,
  types = MESSAGE,
): string {
  return `SELECT TRANSFORM(${columns}) ${TABS} USING ${
    literal(`${command} ${step}`)
  } AS (${types}) ${TABS} FROM (${from})`;
}

/** The whole job, which writes the folder `output` and answers with `reports`. */
export function fitQueries(table: SparkTable, settings: Settings, worker: Worker, output: string): string[] {
  const { shards } = settings, keys = partitionKeys(shards).join(", ");
  const exchanged = (step: string | number, from: string, types?: string) => {
    const keyed =
      `SELECT /*+ REPARTITION(${shards}, key) */ *, array(${keys})[shard] AS key FROM (${from}) SORT BY shard`;
    return transformed(worker, step, "shard, tag, data", keyed, types);
  };
  const built = (tags: Tag[], not = "") => `SELECT * FROM built WHERE tag ${not} IN (${tags.map(literal)})`;
  const queries = [
    // Spark itself refuses to make a table in a folder that holds anything, but would replace a file.
    `CREATE TABLE present (value STRING) USING text OPTIONS (${NO_PATTERN}) LOCATION ${literal(output)}`,
    `SELECT raise_error('${OCCUPIED}') FROM present LIMIT 1`,
    view(table),
    `ADD FILE ${literal(worker.file)}`,
  ];
  const cache = (name: string, query: string) =>
    queries.push(`CACHE LAZY TABLE ${name} OPTIONS ('storageLevel' 'DISK_ONLY') AS ${query}`);

  let latest = transformed(worker, READING, "place, line", rowsOf(table));
  INTAKE.forEach((_, step) => latest = exchanged(step, latest));
  cache("built", latest);
  latest = built(LASTING, "NOT");
  fittingSteps(settings).forEach(({ takes }, at) => {
    const lasting = LASTING.filter((tag) => takes.includes(tag)), step = INTAKE.length + at;
    latest = exchanged(step, lasting.length > 0 ? `(${latest}) UNION ALL ${built(lasting)}` : latest);
  });
  cache(
    "listed",
    exchanged(LISTING, latest, "node STRING, community STRING, strength STRING, level STRING, report STRING"),
  );
  return [
    ...queries,
    `CREATE TABLE communities USING csv OPTIONS (header true, escape '"', ignoreLeadingWhiteSpace false, ` +
    `ignoreTrailingWhiteSpace false, ${NO_PATTERN}) LOCATION ${literal(output)} AS ` +
    "SELECT CAST(unbase64(node) AS STRING) AS node, community, strength, level FROM listed WHERE report IS NULL",
    answer("reports", "unbase64(report)", "listed WHERE report IS NOT NULL"),
  ];
}

/** Each row's place, which is its file and where its split starts, and its line or its tuple as JSON. */
function rowsOf({ columns, root = "" }: SparkTable): string {
  const place = `concat(input_file_block_start(), ' ', substr(input_file_name(), ${[...root].length + 1})) AS place`;
  if (!columns) return `SELECT ${place}, value AS line FROM edges`;
  // Columns are called by their places, so that no name of one has to be written here.
  const names = Array.from({ length: columns.count }, (_, at) => `c${at}`);
  const cells = columns.used.map((at) => {
    return `concat(IF(typeof(c${at}) IN ('float', 'double'), '${FLOAT_MARK}', ' '), CAST(c${at} AS STRING))`;
  });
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
