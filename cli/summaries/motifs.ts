import { type CommunityMotifs, MOST_SHARED, type Motifs } from "../../algorithms/motifs/motifs.ts";
import { grouped } from "../../core/text/wording.ts";
import { table } from "./table.ts";

/** A chance from fewer draws than this is shown in brackets. */
const FEW_DRAWS = 100;

function chance(value?: number): string {
  return value === undefined ? "-" : value === 0 ? "0" : value < 0.001 ? value.toExponential(1) : value.toFixed(3);
}

export function describeMotifs({ cliques, coveredNodes, randomChance, estimated, communities }: Motifs): string {
  const rows = Object.keys(cliques).map((size) => [
    size,
    estimated[size]
      ? `about ${cliques[size].toPrecision(3)} ± ${estimated[size].standardError.toPrecision(2)}`
      : grouped(cliques[size]),
    `${estimated[size] ? "at least " : ""}${grouped(coveredNodes[size])}`,
    chance(randomChance[size]),
    ...communities
      ? [`${communities.estimated.includes(Number(size)) ? "about " : ""}${chance(communities.insideChance[size])}`]
      : [],
  ]);
  const header = ["size", "cliques", "nodes covered", "chance at random", ...communities ? ["inside a community"] : []];
  return table([header, ...rows]) + (communities ? describeShared(communities) : "");
}

function describeShared({ byShared }: CommunityMotifs): string {
  const sizes = Object.keys(byShared), shares = new Set(Object.values(byShared).flat().map(({ shared }) => shared));
  const rows = [...shares].sort().map((shared) => [
    `${shared}${shared === MOST_SHARED ? " or more" : ""}`,
    ...sizes.map((size) => {
      const row = byShared[size].find((row) => row.shared === shared);
      return row && row.sets < FEW_DRAWS ? `(${chance(row.chance)})` : chance(row?.chance);
    }),
  ]);
  if (rows.length === 0) return "";
  return "\nThe chance inside a community, by the number of communities that the nodes share.\n" +
    `It is sampled; brackets mark under ${FEW_DRAWS} draws.\n` +
    table([["shared", ...sizes.map((size) => `size ${size}`)], ...rows]);
}
