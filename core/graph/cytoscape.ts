// Cytoscape.js's graphs, behind the interface of graphology's.
import { cited, hasFields, isFunction, isId, listOf, optional, shaped } from "../options/arguments.ts";
import { InputError } from "../text/errors.ts";
import type { GraphologyGraph } from "./graphology.ts";

/** An element as Cytoscape.js is given it. */
interface Definition {
  group?: string;
  data: object;
}

/** An element of an instance. */
interface LiveElement {
  group(): string;
  data(): object;
  data(name: string, value: unknown): unknown;
}

type Definitions = readonly Definition[] | { nodes?: readonly Definition[]; edges?: readonly Definition[] };
type Collection = { toArray(): LiveElement[] };

/**
 * An instance of Cytoscape.js, a collection, or elements as an instance is given them and as its `json()` has them.
 * The `id` in a node's data is its id, whatever its label. An edge's ends are nodes even if they are not listed.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type CytoscapeGraph, detect } from "@coterie/coterie";
 *
 * const elements: CytoscapeGraph = [
 *   { data: { id: "n1", label: "oak" } },
 *   { data: { id: "n2", label: "elm" } },
 *   { data: { source: "n1", target: "n2" } },
 * ];
 * assert.deepEqual((await detect(elements)).communities[0].members, ["n1", "n2"]);
 * ```
 */
export type CytoscapeGraph = { elements(): Collection } | Collection | Definitions | { elements: Definitions };

interface Element {
  isEdge: boolean;
  data: Record<string, unknown>;
  set(name: string, value: unknown): void;
}

const areDefinitions = listOf(shaped({ data: hasFields }));
const areGrouped = shaped({ nodes: optional(areDefinitions), edges: optional(areDefinitions) });

/** The graph, if this is one of Cytoscape.js's. */
export function fromCytoscape(value: unknown): GraphologyGraph | undefined {
  const elements = elementsOf(value);
  if (!elements) return;
  const nodes = new Map<string, Element[]>(), edges = elements.filter(({ isEdge }) => isEdge);
  for (const [place, element] of elements.entries()) {
    for (const field of element.isEdge ? ["source", "target"] : ["id"]) {
      const id = element.data[field];
      if (!isId(id) || id === "") {
        const problem = `its ${field} must be a number or some text, not ${cited(id)}`;
        throw new InputError("bad-value", `Element ${place + 1}: ${problem}.`);
      }
      if (!nodes.has(`${id}`)) nodes.set(`${id}`, []);
      if (!element.isEdge) nodes.get(`${id}`)!.push(element);
    }
  }
  return {
    forEachNode(visit) {
      for (const [key, [node]] of nodes) {
        const { id: _, ...attributes } = node?.data ?? {};
        visit(key, attributes);
      }
    },
    forEachEdge(visit) {
      for (const { data: { id, source, target, ...attributes } } of edges) {
        visit(`${id}`, attributes, `${source}`, `${target}`, {}, {}, false);
      }
    },
    setNodeAttribute: (key, name, value) => nodes.get(key)!.forEach((node) => node.set(name, value)),
  };
}

function elementsOf(value: unknown): Element[] | undefined {
  const { elements, toArray, nodes, edges } = Object(value);
  if (isFunction(elements)) return elementsOf(elements.call(value));
  if (isFunction(toArray) && isFunction(edges)) return (value as Collection).toArray().map(ofInstance);
  if (Array.isArray(value)) return areDefinitions(value) ? value.map((item) => defined(item, item.group)) : undefined;
  if (elements !== undefined) return hasFields(elements) && isEmpty(elements) ? [] : elementsOf(elements);
  if (!(nodes ?? edges) || !areGrouped(value)) return;
  const ofGroup = (group: string, items: Definition[] = []) => items.map((item) => defined(item, group));
  return [...ofGroup("nodes", nodes), ...ofGroup("edges", edges)];
}

const isEmpty = (fields: object) => Object.keys(fields).length === 0;

function ofInstance(element: LiveElement): Element {
  const data = element.data() as Element["data"];
  return { isEdge: element.group() === "edges", data, set: (name, value) => element.data(name, value) };
}

/** As in Cytoscape.js, an element of no stated group is an edge if it has both ends. */
function defined(definition: Definition, group?: string): Element {
  const data = definition.data as Element["data"];
  const isEdge = group ? group === "edges" : data.source != null && data.target != null;
  return {
    isEdge,
    data,
    set(name, value) {
      if (Reflect.set(data, name, value)) return;
      throw new InputError("unsuitable", "These elements are frozen. Give a copy of them, or use communityMap.");
    },
  };
}
