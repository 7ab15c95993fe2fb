/** Communities over numbered nodes, for those who go through them in turn. A list of lists is one. */
export interface Lists {
  readonly length: number;
  forEach(visit: (nodes: Int32Array, place: number) => void): void;
}

/** Lists that are parts of one array. A view takes more room than the usual community, so none is kept. */
export class NodeLists implements Lists {
  /** `bounds` has where each list starts in `nodes`, and where it ends. */
  constructor(readonly nodes: Int32Array, readonly bounds: Int32Array) {}

  get length(): number {
    return this.bounds.length / 2;
  }

  at(place: number): Int32Array {
    return this.nodes.subarray(this.bounds[2 * place], this.bounds[2 * place + 1]);
  }

  forEach(visit: (nodes: Int32Array, place: number) => void): void {
    for (let place = 0; place < this.length; place++) visit(this.at(place), place);
  }

  map<Item>(itemOf: (nodes: Int32Array, place: number) => Item): Item[] {
    return Array.from({ length: this.length }, (_, place) => itemOf(this.at(place), place));
  }
}
