import type { Graph } from "../../core/graph/graph.ts";
import { NodeIndex } from "../../core/graph/node_index.ts";
import { checkResult } from "../../core/result/check_result.ts";
import { FORMAT_VERSION, type Result } from "../../core/result/result.ts";
import { InputError, OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { quoted } from "../../core/text/wording.ts";

/** Refuses what is no result, and one of other nodes than the graph's. */
export function checkEarlier(earlier: Result, graph: Graph): void {
  if (earlier?.formatVersion !== FORMAT_VERSION) {
    throw new OptionError("bad-option", phrase`${option("like")} must be a result, from detect or from readResult.`);
  }
  checkResult(earlier);
  const lists = [...earlier.communities.map(({ members }) => members), earlier.unassigned],
    index = new NodeIndex(graph);
  if (lists.some((ids) => ids.some((id) => index.find(id) >= 0))) return;
  const [theirs, ours] = [lists.find(({ length }) => length > 0) ?? [], graph.ids].map(([id = ""]) => quoted(id));
  const problem =
    `the earlier result shares no node with this graph: its ids are like ${theirs}, and the graph's like ${ours}`;
  throw new InputError(
    "unsuitable",
    phrase`${problem}. Give ${option("like")} a result of the same nodes, or leave it out.`,
  );
}
