import { Random } from "../../core/collections/random.ts";
import { graphFromEdges } from "../../mod.ts";
import { range } from "./graphs.ts";

/** A graph whose people have ids that start with "p", and whose clubs have any others. */
export function twoModeGraph(edges) {
  const graph = graphFromEdges(edges), sides = Uint8Array.from(graph.ids, (id) => +!id.startsWith("p"));
  return { ...graph, modes: { names: ["person", "club"], sides } };
}

/**
 * People who each draw `degree` clubs: from their own group, or with the chance `noise` from all. A share `overlap` of
 * them has a second group, and draws as many there. With `nesting`, so many groups form a family, which gets a further
 * quarter of the draws. Person or club i is in group i % groups.
 */
export function plantClubs({ people, clubs, groups, degree, noise, overlap = 0, nesting = 1, weight, seed = 1 }) {
  const random = new Random(seed), edges = [], truth = range(groups).map(() => []);
  const clubOf = (group, step) => group % step + step * random.below(clubs / step);
  for (const club of range(clubs)) truth[club % groups].push(`c${club}`);
  for (const person of range(people)) {
    const own = [person % groups];
    if (random.next() < overlap) own.push((person + 1 + random.below(groups - 1)) % groups);
    for (const group of own) {
      truth[group].push(`p${person}`);
      for (const _ of range(degree)) {
        const club = clubOf(group, random.next() < noise ? 1 : random.next() < 0.25 ? groups / nesting : groups);
        edges.push([`p${person}`, `c${club}`, weight?.(random, club % groups === group)]);
      }
    }
  }
  return { graph: twoModeGraph(edges), edges, truth };
}
