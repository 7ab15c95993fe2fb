import { Random } from "../../core/collections/random.ts";
import { graphFromEdges } from "../../mod.ts";
import { clique, range, sum } from "./graphs.ts";

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());

/** A graph in which repeated pairs add up, and a weight that is not positive is no link. */
export function summedGraph(rows) {
  const sums = new Map();
  for (const [a, b, weight = 1] of rows) {
    const pair = a < b ? `${a}\t${b}` : `${b}\t${a}`;
    sums.set(pair, (sums.get(pair) ?? 0) + weight);
  }
  return graphFromEdges(sums.entries().map(([pair, weight]) => [...pair.split("\t"), Math.max(weight, 0)]));
}

function groupsOf(sizes) {
  const labels = sizes.flatMap((size, group) => Array(size).fill(group));
  return { labels, truth: sizes.map((size, group) => range(size, sum(sizes.slice(0, group))).map(String)) };
}

/**
 * The full table of correlations among variables in groups of these sizes, over some samples. Two variables correlate
 * by `inside` within a group and by `outside` otherwise. `shown` turns a correlation into a weight. `inside` may be a
 * function of the group and the variable.
 */
export function plantCorrelations({ sizes, inside, outside = 0, samples = 60, shown = (r) => r, seed = 1 }) {
  const random = new Random(seed), { labels, truth } = groupsOf(sizes);
  const draw = () => Float64Array.from({ length: samples }, () => normal(random));
  const common = draw(), factors = sizes.map(draw);
  const series = labels.map((group, variable) => {
    const own = typeof inside === "number" ? inside : inside(group, variable);
    const [a, b, c] = [outside, own - outside, 1 - own].map(Math.sqrt);
    const values = draw().map((noise, at) => a * common[at] + b * factors[group][at] + c * noise);
    const mean = sum(values) / samples, centred = values.map((value) => value - mean), length = Math.hypot(...centred);
    return centred.map((value) => value / length);
  });
  const edges = clique(range(labels.length)).map(([u, v]) => {
    let r = 0;
    for (let at = 0; at < samples; at++) r += series[u][at] * series[v][at];
    return [u, v, Math.max(0, shown(r))];
  });
  return { graph: graphFromEdges(edges), truth };
}

/** Messages among teams of these sizes, `bias` times as likely within one. Log activity has the `spread`. */
export function plantMessages({ sizes, each, bias, spread, seed = 1 }) {
  const random = new Random(seed), { labels, truth } = groupsOf(sizes), rows = [];
  const pick = random.picker(Float64Array.from(labels, () => Math.exp(spread * normal(random))));
  while (rows.length < each * labels.length) {
    const a = pick(), b = pick();
    if (a !== b && (labels[a] === labels[b] || bias * random.next() < 1)) rows.push([a, b]);
  }
  return { graph: summedGraph(rows), truth };
}

/**
 * People in overlapping clubs of these sizes, with so many `memberships` each on average. Each club holds `events`,
 * which a member attends with the chance `attendance`. An event of n links each two by 1 / (n − 1).
 */
export function projectClubs({ sizes, memberships, events = 1, attendance = 1, seed = 1 }) {
  const random = new Random(seed), people = Math.round(sum(sizes) / memberships);
  const seats = random.shuffle(
    Int32Array.from(range(sum(sizes)), (seat) => seat < people ? seat : random.below(people)),
  );
  const clubs = groupsOf(sizes).truth.map((places) => [...new Set(places.map((place) => seats[place]))]);
  const rows = clubs.flatMap((members) =>
    range(events).flatMap(() => {
      const present = members.filter(() => random.next() < attendance);
      return clique(present).map((pair) => [...pair, 1 / (present.length - 1)]);
    })
  );
  return { graph: summedGraph(rows), truth: clubs.map((members) => members.map(String)) };
}
