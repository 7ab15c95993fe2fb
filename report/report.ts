import { withoutZeros } from "../algorithms/shared/network.ts";
import type { Graph } from "../core/graph/graph.ts";
import { sidesById } from "../core/result/node_kinds.ts";
import { placeMembers } from "../core/result/number_members.ts";
import { numbersOf } from "../core/result/packed_lists.ts";
import type { Result } from "../core/result/result.ts";
import { escaped } from "../core/writers/xml/text.ts";
import { Hierarchy } from "./hierarchy.ts";
import { describingColumns } from "./kept_columns.ts";
import { edgeDetailsOf } from "./kept_graph.ts";
import { coloursOf } from "./layout/colouring.ts";
import { overviewsOf } from "./layout/overviews.ts";
import type { ReportOptions } from "./options.ts";
import { dataElement, packLinks, type ReportData } from "./report_data.ts";
import { keepTimeline } from "./time/keep_timeline.ts";
import { SCRIPT, SCRIPT_HASH, STYLE, STYLE_HASH } from "./view.generated.ts";

/** Nothing may be fetched, and no script but the view's may run. */
const POLICY = `default-src 'none'; script-src '${SCRIPT_HASH}'; style-src '${STYLE_HASH}'; img-src data:`;

export async function reportOf(result: Result, graph: Graph, options: ReportOptions): Promise<string> {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(options.title ?? "Communities")}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<body>
<noscript>This report needs JavaScript. It works offline.</noscript>
${dataElement(await dataOf(result, graph, options))}
<script type="module">${SCRIPT}</script>
</body>
</html>
`;
}

async function dataOf(result: Result, graph: Graph, { title, signal }: ReportOptions): Promise<ReportData> {
  const { communities: found, unassigned: left, timeline, ...facts } = result, linked = withoutZeros(graph);
  const { ids, all } = placeMembers(graph.ids, [...found.map(({ members }) => members), left]);
  let end = 0;
  const nextNodes = ({ length }: string[]) => numbersOf(all.subarray(end, end += length));
  const communities = found.map((community) => ({ ...community, members: nextNodes(community.members) }));
  const unassigned = nextNodes(left);
  // Nodes that only a table of attributes has come last.
  const offsets = new Int32Array(ids.length + 1).fill(linked.neighbours.length);
  offsets.set(linked.offsets);
  const links = { offsets, neighbours: linked.neighbours }, hierarchy = new Hierarchy(links, communities, facts.levels);
  const drawings = await overviewsOf(hierarchy, signal), { reading } = graph;
  const data: ReportData = {
    title,
    facts: { ...facts, ...facts.modes && { modes: facts.modes.map(({ name }) => ({ name, nodes: [] })) } },
    reading,
    ids: [...ids],
    communities,
    unassigned,
    links: packLinks(links),
    edgeDetails: edgeDetailsOf(graph),
    modes: modesOf(result, graph),
    columns: describingColumns(result, graph),
    colours: coloursOf(hierarchy, drawings),
    drawings,
  };
  return timeline ? { ...data, timeline: await keepTimeline(timeline, graph, data, signal) } : data;
}

/** The kinds that the result has, as its graph may since have been read in another way; or else the graph's. */
function modesOf({ modes: fitted }: Result, { ids, modes }: Graph): ReportData["modes"] {
  if (!fitted) return modes && { names: modes.names, sides: modes.sides.join("") };
  const sides = sidesById(fitted);
  return { names: [fitted[0].name, fitted[1].name], sides: ids.map((id) => sides.get(id) ?? 0).join("") };
}
