// The saved result, format version 2. docs/result.schema.json is made from this by `deno task schema`.
// It only checks a file, and allows unknown fields, so that one that a later release adds within the version is kept.
import * as v from "npm:valibot@1.6.0";
import type { ColumnKind, LeftOutReason } from "../../graph/attributes.ts";
import { areTexts } from "../../options/arguments.ts";
import type { Change } from "../../result/changes.ts";
import { PackedCommunity } from "../../result/packed_community.ts";
import { PackedIds } from "../../result/packed_lists.ts";
import { FORMAT_VERSION, type Result, type Treatment, type Warning } from "../../result/result.ts";
import { UNITS } from "../../time/options.ts";

const count = v.pipe(v.number(), v.integer(), v.minValue(0)), amount = v.pipe(v.number(), v.minValue(0));
const id = v.pipe(v.string(), v.minLength(1)), value = v.union([v.string(), v.number(), v.boolean()]);
const levelNumber = v.pipe(v.number(), v.integer(), v.minValue(1)), columns = v.array(v.string());
const share = v.pipe(amount, v.maxValue(1));

const ids = longList(id, (items) => areTexts(items) && !items.includes(""), PackedIds);
const counts = longList(
  count,
  (items) => items.every((item) => Number.isInteger(item) && item as number >= 0),
  Int32Array,
);
const amounts = longList(amount, (items) => items.every((item) => typeof item === "number" && item >= 0), Float64Array);

/**
 * `v.array` copies a list as it checks it. One whose items pass a quick test of the same rule is left as it is. So is
 * one that is `packed` in this way, since only sound items are.
 */
function longList<Item extends v.GenericSchema>(
  item: Item,
  areSound: (items: unknown[]) => boolean,
  packed?: new (...parts: never[]) => object,
): v.ArraySchema<Item, undefined> {
  const list = v.array(item);
  return {
    ...list,
    "~run": (dataset, config) => {
      const { value } = dataset;
      const passes = (packed && value?.constructor === packed) || (Array.isArray(value) && areSound(value));
      return passes ? { typed: true, value: value as unknown[] } : list["~run"](dataset, config);
    },
  };
}

function described<Schema extends v.GenericSchema>(schema: Schema, text: string): Schema {
  return v.pipe(schema, v.description(text)) as unknown as Schema;
}

/** One of the known words, or any that a later release adds to them. */
function word<Known extends string>(): v.GenericSchema<Known> {
  return v.string() as v.GenericSchema<string> as v.GenericSchema<Known>;
}

const PHRASE = v.array(v.union([
  v.string(),
  v.object({ option: v.string(), value: v.optional(v.union([v.string(), v.number(), v.boolean()])) }),
]));

const LEVEL = v.object({
  level: described(levelNumber, "Its number: 1 is the coarsest."),
  main: described(v.boolean(), "Whether it is the graph's clearest division."),
  fine: described(v.boolean(), "Whether it holds the tight communities."),
  firmness: v.optional(share),
  resolution: v.optional(amount),
  overlappingNodes: described(count, "How many nodes are in more than one of its communities."),
});

const FEATURE = { column: v.string(), value: v.optional(v.string()) };
const numberOrDate = v.optional(v.union([v.number(), v.string()]));

const MARK = v.object({
  ...FEATURE,
  kind: word<ColumnKind>(),
  from: numberOrDate,
  to: numberOrDate,
  median: numberOrDate,
  medianInAll: numberOrDate,
  count: described(count, "How many of the members have the value, or one in the range."),
  of: described(count, "How many of the members have any value in the column."),
  countInAll: count,
  ofAll: count,
  p: described(amount, "Fisher's exact one-sided p-value, times the number of tests."),
});

const TABLE_USE = {
  used: v.record(word<ColumnKind>(), columns),
  leftOut: v.record(word<LeftOutReason>(), columns),
  onlyInGraph: count,
  onlyInTable: count,
};

const COMMUNITY = v.object({
  id: described(count, "Its number among the communities of all levels, from 1."),
  name: v.optional(described(v.string(), "What a person has called it.")),
  level: described(levelNumber, "The number of its level."),
  parent: v.optional(described(count, "The community of the level above that holds most of its members.")),
  kind: v.picklist(["tight", "broad", "block"]),
  members: described(ids, "Node ids, strongest first."),
  strengths: described(amounts, "One for each member."),
  stability: v.optional(described(share, "Its mean Jaccard index with its best match in each refit.")),
  confidences: v.optional(described(v.array(share), "For each member, the share of those matches that hold it.")),
  attributes: v.optional(v.array(v.object({ ...FEATURE, quartile: v.optional(count), lift: amount }))),
  marks: v.optional(described(v.array(MARK), "What stands out in the describing table, the surest first.")),
});

const BESIDE_LISTS = v.omit(COMMUNITY, ["members", "strengths"]);
const COMMUNITIES = longList(
  COMMUNITY,
  (items) => items.every((item) => v.is(item instanceof PackedCommunity ? BESIDE_LISTS : COMMUNITY, item)),
);

const COUNTS = v.object({
  nodes: count,
  edges: count,
  isolatedNodes: count,
  selfLoops: count,
  repeatedEdges: count,
  zeroWeightEdges: count,
});

const TREATMENT = v.object({
  direction: v.picklist(["ignored", "used"]),
  weights: v.picklist(["used", "none"]),
  selfLoops: word<Treatment["selfLoops"]>(),
  repeatedEdges: word<Treatment["repeatedEdges"]>(),
});

const CHANGE = v.object({ kind: word<Change["kind"]>(), from: counts, to: counts });

const PERIOD = v.object({
  label: id,
  start: described(v.union([v.string(), v.number()]), "Its first moment: a date in UTC, or a plain number."),
  end: described(v.union([v.string(), v.number()]), "The first moment after it."),
  rows: count,
  graph: COUNTS,
  treatment: TREATMENT,
  changes: described(v.array(CHANGE), "What happened since the period before."),
  flows: described(v.array(v.object({ from: count, to: count, nodes: count })), "From the period before."),
  communities: described(COMMUNITIES, "Each keeps its number from period to period."),
  unassigned: ids,
});

const TIMELINE = v.object({
  every: v.union([v.picklist(UNITS), levelNumber]),
  resolution: amount,
  emptyPeriods: count,
  periods: described(v.array(PERIOD), "Those that have edges, earliest first."),
});

const FILTER = v.object({
  threshold: amount,
  minSize: count,
  level: v.optional(v.union([v.picklist(["main", "coarse", "fine"]), levelNumber])),
  partition: v.optional(v.boolean()),
  minStability: v.optional(share),
  minConfidence: v.optional(share),
  around: v.optional(ids),
});

const COMPARISON = v.object({
  kept: count,
  lastNumber: count,
  newNodes: count,
  goneNodes: count,
  changes: v.array(CHANGE),
  moved: v.array(v.object({ node: id, from: count, to: count })),
});

const PROPERTIES = described(
  v.array(v.object({ name: v.string(), items: counts, values: v.array(value) })),
  "For each attribute: the places of the nodes or edges that have it, and their values.",
);

const PERIOD_NETWORK = v.object({
  nodes: described(counts, "The places of its nodes among those of the whole network."),
  sources: described(counts, "For each edge, the place of its first node in this period's nodes."),
  targets: counts,
  weights: v.optional(amounts),
});

const NETWORK = v.object({
  directed: v.boolean(),
  nodes: ids,
  sources: described(counts, "For each edge, the place of its first node in nodes."),
  targets: counts,
  weights: v.optional(amounts),
  nodeProperties: v.optional(PROPERTIES),
  edgeProperties: v.optional(PROPERTIES),
  periods: v.optional(described(v.array(PERIOD_NETWORK), "One for each period of the timeline.")),
});

const SAVED_RESULT = v.object({
  formatVersion: v.literal(FORMAT_VERSION),
  method: v.string(),
  options: described(v.record(v.string(), value), "What is needed to make the result again."),
  graph: COUNTS,
  treatment: TREATMENT,
  modes: v.optional(described(
    v.pipe(v.array(v.object({ name: id, nodes: ids })), v.length(2)),
    "The two kinds of node of a two-mode graph.",
  )),
  attributes: v.optional(v.object(TABLE_USE)),
  description: v.optional(v.object({ ...TABLE_USE, tests: count, significance: amount })),
  warnings: v.array(
    v.object({
      code: word<Warning["code"]>(),
      message: v.string(),
      option: v.optional(v.string()),
      phrase: v.optional(PHRASE),
    }),
  ),
  levels: described(v.pipe(v.array(LEVEL), v.minLength(1)), "Coarsest first."),
  overlappingNodes: described(count, "How many nodes are in more than one community of some level."),
  learningCurve: v.optional(v.array(
    v.object({ epoch: count, cliqueShare: amount, realScore: amount, generatedScore: amount, memberships: count }),
  )),
  trials: v.optional(v.array(v.object({ k: count, auc: amount }))),
  affinity: v.optional(described(v.array(amounts), "A row and a column for each community, in their order.")),
  structure: v.optional(v.picklist(["assortative", "disassortative", "mixed"])),
  evidence: v.optional(v.array(v.object({ k: count, nats: v.number() }))),
  lossCurve: v.optional(amounts),
  timeline: v.optional(described(TIMELINE, "The communities of each period of a log.")),
  filter: v.optional(described(FILTER, "What was left out after the fit.")),
  comparison: v.optional(described(COMPARISON, "How it differs from the earlier result whose numbers it took.")),
  communities: described(COMMUNITIES, "Level by level or, around some nodes, the best match first."),
  unassigned: described(ids, "The nodes in no community of any level."),
  network: v.optional(described(NETWORK, "The graph that was fitted.")),
});

export const SCHEMA: v.GenericSchema = described(SAVED_RESULT, "A result that Coterie saved.");

/** Format version 1 had no levels. */
const VERSION_1 = v.object({
  ...v.omit(SAVED_RESULT, ["levels"]).entries,
  formatVersion: v.literal(1),
  communities: v.array(v.omit(COMMUNITY, ["level", "parent"])),
});

/** A saved graph, in which edge i joins the nodes at the places `sources[i]` and `targets[i]`. */
export type SavedNetwork = v.InferOutput<typeof NETWORK>;

export type Saved = Result & { network?: SavedNetwork };

export type SavedVersion1 = v.InferOutput<typeof VERSION_1>;

type Described = v.InferOutput<typeof SAVED_RESULT>;

/** With every field required, at any depth. An optional field that one side lacks would otherwise go unnoticed. */
type Filled<Value> = Value extends object ? { [Key in keyof Value]-?: Filled<Value[Key]> } : Value;

type Assignable<From extends To, To> = From;

/** This compiles only while the schema and `Result` have the same fields, of the same types and equally optional. */
type _NoDrift = [
  Assignable<Described, Saved>,
  Assignable<Saved, Described>,
  Assignable<Filled<Described>, Filled<Saved>>,
  Assignable<Filled<Saved>, Filled<Described>>,
];

/** The path of the first field that breaks the schema of the file's version, and what it should be. */
export function firstFault(saved: Record<string, unknown>): string | undefined {
  const [issue] = v.safeParse(saved.formatVersion === 1 ? VERSION_1 : SCHEMA, saved, { abortEarly: true }).issues ?? [];
  if (!issue) return;
  const fault = issue.input === undefined ? "is missing" : `should be ${issue.expected ?? issue.type}`;
  return `${v.getDotPath(issue) ?? "it"} ${fault}`;
}
