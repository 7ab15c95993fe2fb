import type { ColumnReport, Feature } from "../graph/attributes.ts";
import type { Graph, GraphCounts } from "../graph/graph.ts";
import type { Phrase } from "../text/message.ts";
import type { Every } from "../time/options.ts";
import type { Change, Comparison } from "./changes.ts";
import type { Description, Mark } from "./marks.ts";

export const FORMAT_VERSION = 2;

/**
 * A `tight` community is dense enough to pay for its own description, or is a clique that stands out within such a one.
 * A `broad` one is a part into which the graph divides. A `block` is a group of nodes that link alike, though perhaps
 * not to each other.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { blockModel, type CommunityKind, readGraph } from "@coterie/coterie";
 *
 * const kind: CommunityKind = (await blockModel(await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n"))).communities[0].kind;
 * assert.deepEqual(kind, "block");
 * ```
 */
export type CommunityKind = "tight" | "broad" | "block";

/**
 * Whether communities link mostly to themselves, mostly to others, or some the one way and some the other.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { blockModel, graphFromEdges, type Structure } from "@coterie/coterie";
 *
 * const clique = (nodes: string[]) => nodes.flatMap((a) => nodes.map((b) => [a, b]));
 * const graph = graphFromEdges([...clique([..."abcdef"]), ...clique([..."uvwxyz"])]);
 * const structure: Structure = (await blockModel(graph)).structure!;
 * assert.deepEqual(structure, "assortative");
 * ```
 */
export type Structure = "assortative" | "disassortative" | "mixed";

/**
 * Something that marks a community's nodes.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readAttributes, readGraph, type TellingAttribute } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n");
 * const attributes = await readAttributes("id,leaf\na,broad\nb,broad\nc,broad\nx,needle\ny,needle\nz,needle\n");
 * const mark: TellingAttribute = (await detect(graph, { attributes })).communities[0].attributes![0];
 * assert.deepEqual(mark.value, "broad");
 * ```
 */
export interface TellingAttribute extends Feature {
  /** How many times as common it is among them as in the whole table, smoothed toward 1. */
  lift: number;
}

/**
 * One group of nodes.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Community, detect, readGraph } from "@coterie/coterie";
 *
 * const { id, members }: Community = (await detect(await readGraph("a b\nb c\nc a\n"))).communities[0];
 * assert.deepEqual([id, members], [1, ["a", "b", "c"]]);
 * ```
 */
export interface Community {
  /** Its place among the communities of all levels from 1, or its number from `like`. Filters do not change it. */
  id: number;
  /** What a person has called it, as in a report. */
  name?: string;
  /** The number of its level. */
  level: number;
  /** The community of the level above that holds most of its members. Absent if the result has no such community. */
  parent?: number;
  kind: CommunityKind;
  /** Node ids, strongest first. */
  members: string[];
  /**
   * Each member's strength, at least 0.001: the number of its edges that the community is expected to give it or, in a
   * block, the share of its membership that lies there.
   */
  strengths: number[];
  /** From `resample`, 0 to 1: its mean Jaccard index with its best match in each refit. */
  stability?: number;
  /** From `resample`: for each member, the share of the refits in which that match holds it. */
  confidences?: number[];
  /** For a block found with attributes: the most telling ones first. */
  attributes?: TellingAttribute[];
  /** With `describe`: what stands out, the surest first. Absent once a filter has taken members away. */
  marks?: Mark[];
}

/**
 * One scale at which a graph has communities.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type Level, readGraph } from "@coterie/coterie";
 *
 * const levels: Level[] = (await detect(await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n"))).levels;
 * assert.deepEqual(levels.map(({ level, main }) => [level, main]), [[1, true]]);
 * ```
 */
export interface Level {
  /** Its number: 1 is the coarsest. Leaving other levels out does not change it. */
  level: number;
  /** Whether it is the graph's clearest division. A whole result has exactly one such level. */
  main: boolean;
  /** Whether it holds the tight communities. Only the last level can. */
  fine: boolean;
  /**
   * From 0 to 1, where the method measures it. For a division, how much of it is found again at other
   * resolutions. For the fine level, the share of its memberships in communities that stand out clearly.
   */
  firmness?: number;
  /** The resolution γ at which Leiden found the division. */
  resolution?: number;
  /** How many nodes are in more than one of its communities. */
  overlappingNodes: number;
}

/**
 * A level by its number, or the `main` one, the first (`coarse`) or the last (`fine`).
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, filterResult, type LevelName, readGraph } from "@coterie/coterie";
 *
 * const level: LevelName = "coarse", result = await detect(await readGraph("a b\nb c\nc a\n"));
 * assert.equal(filterResult(result, { level }).levels[0].level, 1);
 * ```
 */
export type LevelName = "main" | "coarse" | "fine" | number;

/**
 * Something to know before trusting a result.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph, type Warning } from "@coterie/coterie";
 *
 * const { code }: Warning = (await detect(await readGraph("a a\nb b\n"))).warnings[0];
 * assert.deepEqual(code, "no-edges");
 * ```
 */
export interface Warning {
  code:
    | "no-edges"
    | "no-structure"
    | "fewer-than-k"
    | "unassigned-nodes"
    | "no-triangles"
    | "two-mode"
    | "unstable"
    | "most-tried"
    | "disagreement"
    | "empty-periods"
    | "one-period"
    | "sparse-periods"
    | "description"
    | "unmatched-ids";
  message: string;
  /** The first option that the message speaks of. */
  option?: string;
  /** Where it speaks of any: the message, with its options still to be spelled. */
  phrase?: Phrase;
}

/**
 * How a method treated what a simple, undirected graph cannot hold.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph, type Treatment } from "@coterie/coterie";
 *
 * const { direction }: Treatment = (await detect(await readGraph("a b\nb c\nc a\n"))).treatment;
 * assert.deepEqual(direction, "ignored");
 * ```
 */
export interface Treatment {
  direction: "ignored" | "used";
  weights: "used" | "none";
  selfLoops: "dropped";
  /** With `merged`, an edge has the weight of its heaviest row. */
  repeatedEdges: "merged" | NonNullable<Graph["repeats"]>;
}

/**
 * The state of CommunityGAN's game after an epoch, measured on the samples that the discriminator was then shown.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { communityGan, type Epoch, readGraph } from "@coterie/coterie";
 *
 * const start: Epoch = (await communityGan(await readGraph("a b\nb c\nc a\n"))).learningCurve![0];
 * assert.deepEqual([start.epoch, start.cliqueShare], [0, 1]);
 * ```
 */
export interface Epoch {
  /** 0 is the start. */
  epoch: number;
  /** The share of generated sets that are real cliques. */
  cliqueShare: number;
  /** The discriminator's mean D for real cliques. */
  realScore: number;
  /** Its mean D for generated sets. The closer the two, the less it can tell them apart. */
  generatedScore: number;
  /** How many memberships pass the threshold. */
  memberships: number;
}

/**
 * A number of communities that was tried, and how well its fit told hidden edges from unlinked pairs.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { communityGan, generate, graphFromEdges, type Trial } from "@coterie/coterie";
 *
 * const graph = graphFromEdges(generate({ nodes: 200 }).edges);
 * const trials: Trial[] = (await communityGan(graph, { chooseK: true, epochs: 0 })).trials!;
 * assert.ok(trials[0].auc > 0.5);
 * ```
 */
export interface Trial {
  k: number;
  auc: number;
}

/**
 * A k that was tried for a partition.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { blockModel, type Evidence, readGraph } from "@coterie/coterie";
 *
 * const tried: Evidence[] = (await blockModel(await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n"))).evidence!;
 * assert.ok(tried.some(({ k }) => k === 2));
 * ```
 */
export interface Evidence {
  k: number;
  /** The natural logarithm of how much likelier the data is with these communities than with none. */
  nats: number;
}

/**
 * What every method returns: plain data, and the same as the `json` output.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph, type Result } from "@coterie/coterie";
 *
 * const { communities, unassigned }: Result = await detect(await readGraph("a b\nc c\n"));
 * assert.deepEqual([communities.length, unassigned], [1, ["c"]]);
 * ```
 */
export interface Result {
  formatVersion: typeof FORMAT_VERSION;
  method: string;
  /** The options that decide the result, defaults included. */
  options: Record<string, string | number | boolean>;
  graph: GraphCounts;
  treatment: Treatment;
  /** For a two-mode graph: what each of the two kinds is called, and the ids of its nodes. */
  modes?: { name: string; nodes: string[] }[];
  /** With a table of attributes: what became of its columns, and how many nodes only it or only the graph has. */
  attributes?: ColumnReport & { onlyInGraph: number; onlyInTable: number };
  /** With `describe`: how its table was used. */
  description?: Description;
  warnings: Warning[];
  /** Coarsest first. There is always at least one, though it may have no community. */
  levels: Level[];
  /** How many nodes are in more than one community of some level. Nesting is not overlap. */
  overlappingNodes: number;
  /** From `community-gan`: the start, then each epoch. */
  learningCurve?: Epoch[];
  /** From `community-gan` with `chooseK`. */
  trials?: Trial[];
  /** For blocks: the links from the community at place r to that at place s, over those expected from the degrees. */
  affinity?: number[][];
  /** For two or more blocks whose links do not fall as chance would have it. */
  structure?: Structure;
  /** For blocks whose number was chosen. */
  evidence?: Evidence[];
  /** From `gcdnmf`: the loss at the start, then after each round. */
  lossCurve?: number[];
  /** With `every`: the communities of each period. All other fields are about the whole log. */
  timeline?: Timeline;
  /** From `filterResult`: what was left out after the fit. */
  filter?: {
    threshold: number;
    minSize: number;
    level?: LevelName;
    partition?: boolean;
    minStability?: number;
    minConfidence?: number;
    around?: string[];
  };
  /** From `like`. */
  comparison?: Comparison;
  /** Level by level; in each, tight ones before broad ones, and larger before smaller. With `around`, the best first. */
  communities: Community[];
  /** The nodes in no community of any level, in the order of a graph's ids. */
  unassigned: string[];
}

/**
 * The nodes that are in one community in a period, and in another or the same one in the next.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type Flow, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("from,to,year\na,b,2023\na,b,2024\n", { time: "year" });
 * const flows: Flow[] = (await detect(graph, { every: "year" })).timeline!.periods[1].flows;
 * assert.deepEqual(flows, [{ from: 1, to: 1, nodes: 2 }]);
 * ```
 */
export interface Flow {
  from: number;
  to: number;
  nodes: number;
}

/**
 * A stretch of a log that has edges, with its communities.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type Period, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("from,to,date\na,b,2024-01-31\n", { time: "date" });
 * const { label, start, end }: Period = (await detect(graph, { every: "month" })).timeline!.periods[0];
 * assert.deepEqual([label, start, end], ["2024-01", "2024-01-01", "2024-02-01"]);
 * ```
 */
export interface Period {
  /** Its name, which no other period has: `2024-01-31`, `2024-W05`, `2024-01`, `2024`, `day 2` or its start. */
  label: string;
  /** Its first moment: a date in ISO 8601 and UTC, or a number where the times are plain numbers. */
  start: string | number;
  /** The first moment after it. That is the next period's `start`, unless empty ones lie between. */
  end: string | number;
  /** How many rows of the log fall in it. */
  rows: number;
  /** Its own graph, whose nodes are those that its rows name. */
  graph: GraphCounts;
  treatment: Treatment;
  /** What happened since the period before. The first has none. */
  changes: Change[];
  /** From the communities of the period before to its own, in the order of their numbers. */
  flows: Flow[];
  /** In the order of their numbers, which they keep from period to period. No node is in two. */
  communities: Community[];
  /** Those of its nodes that are in no community. */
  unassigned: string[];
}

/**
 * The communities of a log, period by period.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph, type Timeline } from "@coterie/coterie";
 *
 * const graph = await readGraph("from,to,year\na,b,2021\na,b,2024\n", { time: "year" });
 * const { periods, emptyPeriods }: Timeline = (await detect(graph, { every: "year" })).timeline!;
 * assert.deepEqual([periods.map(({ label }) => label), emptyPeriods], [["2021", "2024"], 2]);
 * ```
 */
export interface Timeline {
  every: Every;
  /** The resolution γ at which all periods were divided. */
  resolution: number;
  /** How many periods have no edge, and are left out. */
  emptyPeriods: number;
  /** Earliest first. */
  periods: Period[];
}
