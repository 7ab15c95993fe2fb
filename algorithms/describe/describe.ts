import { indicesWhere, lookUp } from "../../core/collections/indices.ts";
import type { Attributes, ColumnReport } from "../../core/graph/attributes.ts";
import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import { listIds } from "../../core/graph/id_table.ts";
import { NodeIndex } from "../../core/graph/node_index.ts";
import { settleOptions } from "../../core/options/options.ts";
import type { RunOptions } from "../../core/options/run.ts";
import { checkResult } from "../../core/result/check_result.ts";
import { warning } from "../../core/result/findings.ts";
import { numberMembers } from "../../core/result/number_members.ts";
import type { Result, Warning } from "../../core/result/result.ts";
import { InputError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { counted, listed, listedBriefly } from "../../core/text/wording.ts";
import { nextTurn, TURN_MS } from "../../core/wasm/machine.ts";
import { lookalikeIds } from "../shared/unmatched_ids.ts";
import { MarkFinder } from "./mark_finder.ts";
import { checkTable } from "./options.ts";
import { testedColumn } from "./traits.ts";

/** The chance, at most, that a table which has nothing to do with the communities gives any mark at all. */
const SIGNIFICANCE = 0.01;

/**
 * A result with the `marks` of each community: what its members have, in a table about the nodes, more often than
 * chance would give them. Each value and range is put to Fisher's exact test in each community of each level, with
 * Bonferroni's correction for all those tests. Any earlier marks are replaced, and nothing else changes. A result that
 * was made with `around` lacks the other nodes, and so needs its `graph`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { describeCommunities, detect, graphFromEdges, readAttributes } from "@coterie/coterie";
 *
 * const clique = (nodes: string[]) => nodes.flatMap((a) => nodes.map((b) => [a, b]));
 * const graph = graphFromEdges([...clique([..."abcdef"]), ...clique([..."uvwxyz"])]);
 * const table = await readAttributes(`id,age\n${graph.ids.map((id, at) => `${id},${20 + 4 * at}\n`).join("")}`);
 * const { communities } = await describeCommunities(await detect(graph), table);
 * assert.deepEqual(communities.map(({ marks }) => marks![0].median), [30, 54]);
 * ```
 */
export async function describeCommunities(
  result: Result,
  table: Attributes,
  options: { graph?: GraphLike } & Pick<RunOptions, "signal"> = {},
): Promise<Result> {
  checkResult(result);
  const { graph, signal } = settleOptions({}, options, ["graph", "signal"]);
  const { communities, unassigned } = result;
  const others = result.filter?.around && graph ? asGraph(graph).ids : [];
  const numbered = numberMembers([...communities.map(({ members }) => members), unassigned, others]);
  const ids = listIds(numbered), { nodes } = numbered;
  if (result.filter?.around && ids.length < result.graph.nodes) {
    const problem = "This result has only the communities around some nodes, and no others to compare them with.";
    throw new InputError("unsuitable", phrase`${problem} Add ${option("graph")}.`);
  }
  checkTable(ids, table);
  const index = new NodeIndex(table), rowOf = Int32Array.from(ids, (id) => index.find(id));
  const has = new Uint8Array(table.ids.length);
  for (const row of rowOf) if (row >= 0) has[row] = 1;
  const onlyInGraph = ids.filter((_, node) => rowOf[node] < 0);
  const onlyInTable = Array.from(indicesWhere(has.length, (row) => !has[row]), (row) => table.ids[row]);

  let resumed = performance.now();
  const pause = async () => {
    if (performance.now() > resumed + TURN_MS) {
      await new Promise<void>((resolve) => nextTurn(resolve));
      resumed = performance.now();
    }
    signal?.throwIfAborted();
  };
  const population = { has, count: ids.length - onlyInGraph.length }, { samples } = table;
  // The tests must be counted before any is made. Each column is laid out twice, so that only one is held at a time.
  let traits = 0;
  for (const sample of samples) {
    await pause();
    traits += testedColumn(sample, population, samples.length).traits.length;
  }
  const tests = traits * communities.length;
  const members = communities.map((_, at) => lookUp(rowOf, nodes[at]).filter((row) => row >= 0));
  const finder = new MarkFinder(members, has.length, tests, SIGNIFICANCE);
  for (const sample of samples) {
    await pause();
    finder.test(testedColumn(sample, population, samples.length));
  }

  const unmatched = { onlyInGraph: onlyInGraph.length, onlyInTable: onlyInTable.length };
  const earlier = result.warnings.filter(({ code }) => code !== "description");
  return {
    ...result,
    warnings: [...earlier, ...warningsFor(onlyInGraph, onlyInTable, traits)],
    description: { ...columnReport(table), ...unmatched, tests, significance: SIGNIFICANCE },
    communities: communities.map((community, at) => ({ ...community, marks: finder.marksOf(at) })),
  };
}

/** The table's report, with each column under the kind as which it was tested. */
function columnReport({ columns, samples }: Attributes): ColumnReport {
  const kindOf = new Map(samples.map(({ name, kind }) => [name, kind]));
  const used = Object.groupBy(Object.values(columns.used).flat(), (name) => kindOf.get(name)!);
  return { used: { ...used }, leftOut: structuredClone(columns.leftOut) };
}

function warningsFor(onlyInGraph: string[], onlyInTable: string[], traits: number): Warning[] {
  const some = (ids: string[], one: string, many: string, rest: string) =>
    ids.length > 0 ? [`${counted(ids.length, one, many)} ${rest} (${listedBriefly(ids, 3)})`] : [];
  const unmatched = [
    ...some(onlyInGraph, "node has", "nodes have", "no row in the describing table"),
    ...some(onlyInTable, "id is", "ids are", "only in the describing table"),
  ];
  const texts = [
    unmatched.length > 0 && `${listed(unmatched, "and")}. The marks do not count them.`,
    lookalikeIds(onlyInGraph, onlyInTable),
    traits === 0 && "The describing table has no value that some nodes share and others lack, so nothing was tested.",
  ];
  return texts.flatMap((text) => text ? [warning("description", text)] : []);
}
