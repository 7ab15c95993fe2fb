import { hasStrengths, heldMembers } from "../../result/packed_community.ts";
import type { Result } from "../../result/result.ts";
import type { Saved, SavedNetwork } from "./schema.ts";

/** What the schema cannot say: the first way in which the lists of a saved result do not go together. */
export function inconsistency(saved: Saved): string | undefined {
  return faultOfLevels(saved) ?? faultOfCommunities(saved) ?? faultOfPeriods(saved) ??
    (saved.network && faultOfNetwork(saved.network));
}

function faultOfLevels({ levels }: Result): string | undefined {
  if (levels.some(({ level }, at) => at > 0 && level <= levels[at - 1].level)) {
    return "levels should be in the order of their numbers, each once";
  }
  if (levels.filter(({ main }) => main).length > 1) return "only one level should be the main one";
}

function faultOfCommunities({ levels, communities: given, affinity, filter }: Result): string | undefined {
  const listed = new Set(levels.map(({ level }) => level)), levelOf: Record<number, number> = {};
  const communities = filter?.around ? given.toSorted((a, b) => a.level - b.level) : given;
  for (const [at, community] of communities.entries()) {
    const { id, level, parent, confidences } = community, { length } = heldMembers(community);
    if (!hasStrengths(community)) return `community ${id} should have a strength for each member`;
    if (confidences && length !== confidences.length) return `community ${id} should have a confidence for each member`;
    if (id in levelOf) return `community ${id} should be listed once`;
    if (!listed.has(level)) return `level ${level}, which community ${id} is in, is missing from levels`;
    if (at > 0 && level < communities[at - 1].level) return "communities should be listed level by level";
    if (parent !== undefined && levelOf[parent] !== level - 1) {
      return `the parent of community ${id} should be a community of the level above`;
    }
    levelOf[id] = level;
  }
  if (affinity && ![affinity, ...affinity].every(({ length }) => length === communities.length)) {
    return "affinity should have a row and a column for each community";
  }
}

function faultOfPeriods(saved: Saved): string | undefined {
  const { timeline, network } = saved, periods = timeline?.periods ?? [];
  if (new Set(periods.map(({ label }) => label)).size < periods.length) return "each period should have its own label";
  for (const { label, communities } of periods) {
    const fault = faultOfCommunities({ ...saved, communities });
    if (fault) return `in the period ${label}, ${fault}`;
  }
  if (!network?.periods) return;
  const isWhole = network.periods.length === periods.length && network.periods.every(({ nodes, ...edges }) => {
    return areBelow(nodes, network.nodes) && !faultOfNetwork({ ...edges, nodes });
  });
  return isWhole ? undefined : "the periods of its network do not go with those of its timeline";
}

function faultOfNetwork(network: Omit<SavedNetwork, "directed" | "nodes"> & { nodes: unknown[] }): string | undefined {
  const { nodes, sources, targets, weights = sources, nodeProperties = [], edgeProperties = [] } = network;
  const isWhole = [targets, weights].every(({ length }) => length === sources.length) && areBelow(sources, nodes) &&
    areBelow(targets, nodes) &&
    nodeProperties.every(({ items }) => areBelow(items, nodes)) &&
    edgeProperties.every(({ items }) => areBelow(items, sources)) &&
    [...nodeProperties, ...edgeProperties].every(({ items, values }) => items.length === values.length);
  return isWhole ? undefined : "the lists of its network do not go together";
}

function areBelow(places: number[], { length }: unknown[]): boolean {
  for (let at = 0; at < places.length; at++) if (places[at] >= length) return false;
  return true;
}
