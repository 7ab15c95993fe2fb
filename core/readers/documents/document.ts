import { NameTable } from "../../collections/name_table.ts";
import type { PropertyValue } from "../../graph/properties.ts";
import type { InputCode, InputError } from "../../text/errors.ts";
import { type Phrase, phrase } from "../../text/message.ts";
import { counted, listedBriefly } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import { EdgeWeights } from "./edge_weights.ts";
import { NodeLabels } from "./labels.ts";

/** The most attributes whose default is applied. Each costs a value for every node or edge. */
export const MOST_DEFAULTS = 64;

/** The graph of a format that declares its nodes and edges, with their attributes. Nodes count from 0. */
export class GraphDocument {
  readonly #table = new NameTable();
  readonly #labels: NodeLabels;
  readonly #weights: EdgeWeights;
  /** For each node, how often it was declared. */
  readonly #declarations: number[] = [];
  #ids = this.#table.list;
  /** Edges often come node by node. */
  #lastSource: { id?: string; node: number } = { node: 0 };
  #hasDirected = false;
  #hasUndirected = false;

  /** `place` says where the reader is, for errors: a line, or words such as "edge 3". */
  constructor(readonly input: Input, readonly place: () => number | string, leastDistinctLabels = 2 / 3) {
    this.#labels = new NodeLabels(leastDistinctLabels);
    this.#weights = new EdgeWeights(input.options, (problem) => this.error("bad-value", problem));
  }

  get nodeCount(): number {
    return this.#ids.length;
  }

  error(code: InputCode, text: string | Phrase): InputError {
    const { file } = this.input, place = this.place();
    return typeof place === "number" ? file.error(code, text, place) : file.error(code, phrase`${place}: ${text}`);
  }

  /** Makes all nodes at once, for a format that knows them by their place. */
  declareAll(ids: string[]): void {
    this.#ids = ids;
  }

  /** The node of an id, which is made if it is new. `role` is what the id is, for the message if there is none. */
  node(id: string | undefined, role: string): number {
    if (!id) throw this.error("bad-value", `${role} is missing. Fill it in.`);
    const node = this.#table.indexOf(id);
    if (node < this.#declarations.length) return node;
    this.input.builder.checkNodes(node + 1);
    return this.#declarations.push(0) - 1;
  }

  declare(id: string | undefined): number {
    const node = this.node(id, "a node's id");
    this.#declarations[node]++;
    return node;
  }

  /** Adds an edge and returns its row. `isDirected` is what the file says, if anything. */
  link(source: number, target: number, isDirected?: boolean, weight = 1): number {
    const { builder } = this.input;
    builder.addEdge(source, target, weight);
    if (isDirected) this.#hasDirected = true;
    if (isDirected === false) {
      this.#hasUndirected = true;
      builder.markMutual();
    }
    return builder.rows - 1;
  }

  linkIds(source: string | undefined, target: string | undefined, isDirected?: boolean): number {
    if (source !== this.#lastSource.id || !source) {
      this.#lastSource = { id: source, node: this.node(source, "an edge's source") };
    }
    return this.link(this.#lastSource.node, this.node(target, "an edge's target"), isDirected);
  }

  setOfNode(node: number, name: string, value: PropertyValue): void {
    const { builder, options } = this.input;
    if (options.labels) this.#labels.offer(node, name, value);
    if (options.properties) builder.nodeProperties.add(node, name, value);
  }

  setOfEdge(row: number, name: string, value: PropertyValue): void {
    const { builder, options } = this.input;
    this.#weights.offer(row, name, value);
    if (options.properties) builder.edgeProperties.add(row, name, value);
  }

  /** Settles the weights and the nodes' names. */
  finish(): void {
    const { builder, file, options } = this.input, ids = this.#ids;
    const weighting = this.#weights.apply(file, builder), naming = this.#labels.choose(file, ids);
    if (naming && options.properties) {
      builder.nodeProperties.omit(naming.from);
      let name = "file_id";
      while (builder.nodeProperties.has(name)) name += "_";
      ids.forEach((id, node) => builder.nodeProperties.add(node, name, id));
    }
    builder.rename(naming?.names ?? ids);
    this.#warnOfDeclarations();
    const directed = this.#hasDirected, undirected = this.#hasUndirected;
    const direction = directed && undirected ? "partly directed" : directed ? "directed" : "undirected";
    if (directed || undirected) file.decide("direction", `written as ${direction}`);
    file.decide("nodes", naming ? `nodes named by "${naming.from}"` : "nodes named by their ids");
    if (weighting) file.decide("weights", weighting);
  }

  #warnOfDeclarations(): void {
    const { file } = this.input, counts = this.#declarations;
    const unknown = this.#ids.filter((_, node) => counts[node] === 0);
    const repeated = this.#ids.filter((_, node) => counts[node] > 1);
    if (unknown.length > 0 && unknown.length < counts.length) {
      const problem = `Edges name ${counted(unknown.length, "node")} that the file does not declare`;
      file.warn("undeclared-nodes", `${problem}: ${listedBriefly(unknown, 3)}. Each was added.`);
    }
    if (repeated.length > 0) {
      const problem = `The file declares ${listedBriefly(repeated, 3)} more than once`;
      file.warn("repeated-nodes", `${problem}. Nodes of the same id are one node.`);
    }
  }
}
