import { rowsCosting } from "../../core/wasm/dense.ts";
import type { Observations } from "../shared/blocks/observations.ts";
import type { Parameters } from "./model.ts";

/** For each node: its next best community, and how likely it is to be in its own, in that, or in both. */
export interface Chances {
  rivals: Int32Array;
  /** These two are posteriors, if it is in one community. */
  own: Float32Array;
  rival: Float32Array;
  /** How many times as likely its data is if it lies between the two as if it is in one community. */
  both: Float64Array;
}

/** The parameters are those of the memberships that `labels` gives. */
export async function chancesOf(data: Observations, labels: Int32Array, parameters: Parameters): Promise<Chances> {
  const { machine, nodes } = data, { evidence, priors, normals } = parameters, k = evidence.columns;
  const pairs = machine.ints(2 * nodes), rivals = new Int32Array(nodes);
  const own = new Float32Array(nodes), rival = new Float32Array(nodes), logBoth = machine.doubles(nodes);
  const logs = new Float64Array(k),
    sizes = priors.map(Math.exp),
    unlike = 1 - sizes.reduce((sum, size) => sum + size ** 2, 0);
  for (let node = 0; node < nodes; node++) {
    const r = labels[node];
    let s = r === 0 ? 1 : 0, sum = 0;
    for (let at = 0; at < k; at++) logs[at] = evidence.at(node, at) + priors[at];
    for (let at = 0; at < k; at++) if (at !== r && logs[at] > logs[s]) s = at;
    const most = Math.max(logs[r], logs[s]);
    for (let at = 0; at < k; at++) sum += Math.exp(logs[at] - most);
    pairs[2 * node] = r;
    pairs[2 * node + 1] = rivals[node] = s;
    own[node] = Math.exp(logs[r] - most) / sum;
    rival[node] = Math.exp(logs[s] - most) / sum;
    // Among nodes that lie between two communities, the share that lie between these.
    const prior = 2 * sizes[r] * sizes[s] / unlike;
    logBoth[node] = Math.log(prior / sum) - most + (evidence.at(node, r) + evidence.at(node, s)) / 2 +
      linkGain(data, labels, parameters, node, s) + attributeGain(data, parameters, node, r, s);
  }
  if (normals) {
    const items = rowsCosting(nodes, 4 * nodes * (8 + normals.means.rows) ** 2);
    await machine.parallel("addMidwayGains", items, normals.scores, normals, pairs, logBoth);
  }
  return { rivals, own, rival, both: Float64Array.from(logBoth, Math.exp) };
}

/** For two rates: the log of their mean, less the mean of their logs. */
function mixingGain(a: number, b: number): number {
  return Math.log((a + b) ** 2 / (4 * a * b)) / 2;
}

/** What a node's links gain if each may come from its own community or from s. */
function linkGain(
  { sides }: Observations,
  labels: Int32Array,
  { logAffinities, tempering: { linkWeight }, evidence: { columns: k } }: Parameters,
  node: number,
  s: number,
): number {
  const r = labels[node];
  let gain = 0;
  for (const [side, { starts, ends, indices, values, valued }] of sides.entries()) {
    const [from, to] = side === 0 ? [k, 1] : [1, k];
    for (let at = starts[node]; at < ends[node]; at++) {
      const other = to * labels[indices[at]],
        logRatio = logAffinities[from * r + other] - logAffinities[from * s + other];
      gain += (valued ? values[at] : 1) * mixingGain(Math.exp(logRatio / linkWeight), 1);
    }
  }
  return linkWeight * gain;
}

/** Likewise for its attributes. Its own counts are taken out of its community r. */
function attributeGain(
  { attributes }: Observations,
  { profiles, tempering }: Parameters,
  node: number,
  r: number,
  s: number,
): number {
  if (!attributes) return 0;
  const { starts, ends, indices, values, valued } = attributes, { table, imprints, totals, smoothing } = profiles;
  const scale = 1 / (totals[r] + smoothing);
  let gain = 0;
  for (let at = starts[node]; at < ends[node]; at++) {
    const feature = indices[at], value = valued ? values[at] : 1;
    const others = Math.max(table.at(feature, r) - value * imprints[feature] * scale, smoothing * scale);
    gain += value * mixingGain(others, table.at(feature, s));
  }
  return tempering.attributeWeight * gain;
}
