import { counted, grouped, listed } from "../../core/text/wording.ts";
import type { Focus, Picture } from "./picture/picture.ts";
import type { Content } from "./picture/scene.ts";

/** What the picture shows, and how to read it. */
export function captionOf({ picture: view }: Content): string {
  return (view.isMap ? mapSentences(view) : nodeSentences(view)).filter(Boolean).join(" ");
}

function mapSentences(view: Picture): (string | false)[] {
  const { places, hasSeveralKinds } = view.index, { items } = view.drawing;
  const some = items.length < places.length ? `the ${grouped(items.length)} largest of ` : "";
  return [
    `A map of ${some}${counted(places.length, "community", "communities")}; pick one to open it.`,
    `A disc's area goes with its nodes${hasSeveralKinds ? ", and a broad community is pale" : ""}.`,
    describeRegions(view),
    "Bands are the strongest ties.",
  ];
}

function describeRegions({ index, drawing: { regions } }: Picture): string | false {
  if (!regions) return false;
  const holder = regions.find(({ holder }) => holder !== undefined)?.holder;
  const level = holder === undefined ? undefined : index.communities[holder].level;
  if (level && level !== index.level.level) {
    return `A numbered ring holds those that lie in one community of level ${level}.`;
  }
  return `A ring${level ? " or a broad community" : ""} holds those that lie mostly in one part of the graph.`;
}

function nodeSentences(view: Picture): (string | false)[] {
  const { index, hierarchy, slices } = view;
  const ofLevel = hierarchy.hasSeveralLevels ? ` of level ${index.level.level}` : "";
  const pies = slices.some(({ length }) => length > 1)
    ? ", and one in several communities is a pie of its strengths"
    : "";
  return [
    `${describeNodes(view)}, laid out by community.`,
    `Numbered outlines surround the strong members of the larger communities${ofLevel}.`,
    `A node grows with its edges${pies}.`,
    slices.some(({ length }) => length === 0) && "A hollow one is in none.",
  ];
}

function describeNodes({ index: { communities, level }, drawing: { items }, subject }: Picture): string {
  const drawn = counted(items.length, "node");
  if (!subject) return drawn;
  const opened: Focus = "inside" in subject ? { places: [subject.inside] } : subject;
  if (opened.nodes) return drawn;
  if (opened.node !== undefined) return `A node and its neighbours: ${drawn}`;
  const own = opened.places.map((place) => communities[place]);
  const size = new Set(own.flatMap(({ members }) => members)).size;
  const names = `${own.length > 1 ? "Communities" : "Community"} ${listed(own.map(({ id }) => `${id}`), "and")}`;
  const ofLevel = own[0].level === level.level ? "" : ` of level ${own[0].level}`;
  const nodes = items.length < size ? `the ${grouped(items.length)} strongest of ${counted(size, "node")}` : drawn;
  return `${names}${ofLevel}: ${nodes}`;
}
