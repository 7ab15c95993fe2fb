import { counted, grouped, listed, printable } from "../../core/text/wording.ts";
import { type Focus, pickedPlaces, type Picture } from "./picture/picture.ts";
import type { Content } from "./picture/scene.ts";
import { inNone, wereKept } from "./provenance.ts";

type Sentences = (string | false | undefined)[];

/**
 * What the picture shows, what it leaves out, and how to read it. A file's caption is given how many items are
 * `inSight`, and does not speak of picking.
 */
export function captionOf(content: Content, inSight?: number): string {
  const { isMap, drawing: { items } } = content.picture, isFile = inSight !== undefined;
  const [first, ...rest] = isMap ? mapSentences(content, isFile) : nodeSentences(content);
  const cut = isFile && inSight < items.length &&
    `This detail has ${grouped(inSight)} of the ${isMap ? "communities" : "nodes"}.`;
  return [first, cut, ...rest].filter(Boolean).join(" ");
}

function mapSentences(content: Content, isFile: boolean): Sentences {
  const { picture, picture: { index, hierarchy, subject, drawing: { items } } } = content;
  const inside = subject && "inside" in subject ? subject.inside : undefined;
  const all = inside === undefined ? index.places : hierarchy.descendantsOf(inside, index.level);
  const some = items.length < all.length ? `the ${grouped(items.length)} largest of ` : "";
  const where = inside === undefined ? ofLevel(picture) : ` in community ${nameCommunities(content, [inside])}`;
  return [
    `A map of ${some}${counted(all.length, "community", "communities")}${where}${
      isFile ? "" : "; pick one to open it"
    }.`,
    inside !== undefined && describeCover(picture, inside),
    `A disc's area goes with its nodes${
      items.some((place) => index.isBroad(place)) ? ", and a broad community is pale" : ""
    }.`,
    !picture.drawing.regions && "A large one names its strongest members.",
    describeRegions(picture),
    picture.drawing.regions && "Discs too small to show their colour are blank.",
    "Bands are the strongest ties, by edges and shared nodes.",
  ];
}

function describeCover({ index, drawing: { items } }: Picture, inside: number): string {
  const { members } = index.communities[inside], drawn = new Set(items);
  const held = members.filter((node) => index.placesOf(node).some((place) => drawn.has(place)));
  return `They hold ${held.length < members.length ? grouped(held.length) : "all"} of its ${
    counted(members.length, "node")
  }.`;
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

function nodeSentences(content: Content): Sentences {
  const { picture, picture: { slices, subject, arcs, data: { modes } } } = content;
  const pies = slices.some(({ length }) => length > 1) && "one in several communities is a pie of its strengths";
  const hollow = slices.some(({ length }) => length === 0) &&
    `one ${pies && !wereKept(picture.data) ? "in none" : inNone(picture.data)} is hollow`;
  const links = describeLinks(picture);
  const [circles, squares] = modes?.names.map((name) => `“${printable(name, 30)}”`) ?? [];
  return [
    `${describeSubject(content)}${subject ? `, and ${links} among them` : ` and ${links}`}.`,
    describeFocus(content),
    describeOutlines(content),
    modes && `Circles are ${circles} nodes, and squares ${squares} nodes.`,
    `${[`A node grows with its edges${subject ? " here" : ""}`, pies, hollow].filter(Boolean).join("; ")}.`,
    slices.some((_, item) => picture.isUnsure(item)) &&
    "A node has a hole if most refits left it out of its strongest community.",
    arcs && "Arrowheads show direction.",
  ];
}

function describeLinks(picture: Picture): string {
  if (!picture.arcs) return counted(picture.edgeCount, "edge");
  const arcsOf = ([a, b]: number[]) => Number(picture.hasArc(a, b)) + Number(picture.hasArc(b, a));
  return counted([...picture.edges.values()].flat().reduce((count, edge) => count + arcsOf(edge), 0), "arc");
}

function describeSubject(content: Content): string {
  const { picture, picture: { subject, drawing: { items } } } = content;
  if (!subject) return counted(items.length, "node");
  const focus: Focus = "inside" in subject ? { places: [subject.inside] } : subject, all = picture.nodesOf(focus).size;
  const some = (drawn: number, all: number, which: string, noun: string) =>
    `${drawn < all ? `the ${grouped(drawn)} ${which} of ` : ""}${counted(all, noun)}`;
  if (focus.node !== undefined) {
    return `${nameNode(picture, focus.node)} with ${some(items.length - 1, all - 1, "best linked", "neighbour")}`;
  }
  if (focus.nodes) return `A selection: ${some(items.length, all, "best linked", "node")}`;
  const names = nameCommunities(content, focus.places);
  if (focus.places.length === 1) return `Community ${names}: ${some(items.length, all, "strongest", "node")}`;
  const cut = items.length < all ? `${grouped(items.length)} strong or shared members of ` : "";
  return `Communities ${names}: ${cut}${counted(all, "node")}`;
}

/** What is highlighted and ringed, and how much of that the picture lacks. */
function describeFocus(content: Content): string | false {
  const { picture, focus } = content, drawn = new Set(picture.drawing.items), isDimmed = Boolean(picture.lit(focus));
  const countIn = (nodes: Set<number>, noun: string, article = "the") => {
    const shown = nodes.intersection(drawn).size;
    return `${shown < nodes.size ? `${grouped(shown)} of ${article} ` : ""}${counted(nodes.size, noun)}`;
  };
  if (focus.node !== undefined) {
    const neighbours = new Set(picture.index.neighboursOf(focus.node)), name = nameNode(picture, focus.node);
    if (!drawn.has(focus.node)) return `${name} is not in this picture.`;
    const { subject } = picture, isSubject = subject && "node" in subject && subject.node === focus.node;
    if (isSubject) return "It is ringed.";
    const isCut = !neighbours.isSubsetOf(drawn), lit = countIn(neighbours, "neighbour", "its");
    return `${name} is ringed${
      isCut ? `; this picture has ${lit}` : isDimmed ? `, and highlighted with its ${lit}` : ""
    }.`;
  }
  if (focus.nodes) return `Rings mark ${countIn(picture.ringedBy(focus), "picked node")}.`;
  if (focus.places.length > 1) return `Rings mark ${countIn(picture.ringedBy(focus), "shared node")}.`;
  return isDimmed &&
    `Community ${nameCommunities(content, focus.places)} is highlighted: ${countIn(picture.nodesOf(focus), "node")}.`;
}

function describeOutlines({ picture, focus }: Content): string | false {
  const { slices } = picture, outlines = picture.outlines(focus), picked = pickedPlaces(focus);
  if (outlines.length === 0) return false;
  if (picked.includes(outlines[0].place)) {
    const others = slices.some((own) => own.some(({ place }) => !picked.includes(place)));
    return `${picked.length > 1 ? "Each" : "The"} outline surrounds its community's members and no other node${
      others && !picture.lit(focus) ? `; other colours are their other communities${ofLevel(picture)}` : ""
    }.`;
  }
  const isOfNode = focus.node !== undefined && picture.lit(focus);
  if (isOfNode && !outlines.some(({ place }) => focus.places.includes(place))) return false;
  const which = `${isOfNode ? "its " : outlines.length < picture.places.length ? "the larger " : ""}communities`;
  const isOverlapping = slices.some(({ length }) => length > 1);
  return `Outlines show ${which}${ofLevel(picture)}${
    isOverlapping ? ": each holds the nodes that are strongest in it, and no non-member" : ""
  }.`;
}

function ofLevel({ hierarchy, index }: Picture): string {
  return hierarchy.hasSeveralLevels ? ` of level ${index.level.level}` : "";
}

/** "7", "7 (Starks) and 8 of level 3". The level is left out if it is the one that is shown. */
function nameCommunities({ picture: { index }, nameOf }: Content, places: number[]): string {
  const names = places.map((place) => {
    const { id } = index.communities[place], name = nameOf(place);
    return name ? `${id} (${printable(name)})` : `${id}`;
  });
  const { level } = index.communities[places[0]], where = level === index.level.level ? "" : ` of level ${level}`;
  return `${listed(names, "and")}${where}`;
}

function nameNode({ data }: Picture, node: number): string {
  return `Node ${printable(data.ids[node], 40)}`;
}
