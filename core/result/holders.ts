import { enlarged } from "../collections/buffers.ts";

/** The communities of one level by node, for finding the parents of those in the level below. */
export class Holders {
  /** By node: 0 for no community, the id of its only one, or the negated place of a link in `links`. */
  readonly #heads: Int32Array;
  /** Pairs of a community and what its node's head was before. Most nodes need none, and so take one look. */
  #links: Int32Array = new Int32Array(1024);
  #used = 2;
  /** By id: how many members it shares with the community that was last `countedFor`. */
  readonly #shared: Int32Array;
  readonly #countedFor: Int32Array;

  /** Ids run from 1 to `lastId`. */
  constructor(nodeCount: number, lastId: number) {
    this.#heads = new Int32Array(nodeCount);
    this.#shared = new Int32Array(lastId + 1);
    this.#countedFor = new Int32Array(lastId + 1);
  }

  /** Adds the community of the entries `start` to `end`. */
  add(id: number, nodes: Int32Array, start: number, end: number): void {
    const heads = this.#heads, room = this.#used + 2 * (end - start);
    if (room > this.#links.length) this.#links = enlarged(this.#links, 2 * room);
    for (let at = start; at < end; at++) {
      const head = heads[nodes[at]], link = this.#used;
      this.#links[link] = id;
      this.#links[link + 1] = head;
      heads[nodes[at]] = head === 0 ? id : -link;
      this.#used = link + (head === 0 ? 0 : 2);
    }
  }

  /** The first of the communities that hold most of this one's members, or 0 if none holds any. */
  parentOf(id: number, nodes: Int32Array, start: number, end: number): number {
    const heads = this.#heads, links = this.#links, shared = this.#shared, countedFor = this.#countedFor;
    let parent = 0, most = 0;
    for (let at = start; at < end; at++) {
      for (let head = heads[nodes[at]]; head !== 0; head = head > 0 ? 0 : links[1 - head]) {
        const holder = head > 0 ? head : links[-head];
        shared[holder] = countedFor[holder] === id ? shared[holder] + 1 : 1;
        countedFor[holder] = id;
        if (shared[holder] < most || (shared[holder] === most && holder > parent)) continue;
        parent = holder;
        most = shared[holder];
      }
    }
    return parent;
  }
}
