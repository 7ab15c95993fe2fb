import type { Adjacency } from "../core/graph/adjacency.ts";
import { leadingLevel } from "../core/result/levels.ts";
import type { Level } from "../core/result/result.ts";
import { MembershipIndex } from "./membership_index.ts";
import type { IndexedCommunity } from "./report_data.ts";

/** A result's levels, and which community lies in which. Communities are known by their place in the list. */
export class Hierarchy {
  /** The level that is shown first. */
  readonly leading: Level;
  readonly hasSeveralLevels: boolean;
  readonly #placesById: Map<number | undefined, number>;
  readonly #indexes = new Map<Level, MembershipIndex>();

  constructor(readonly links: Adjacency, readonly communities: IndexedCommunity[], readonly levels: Level[]) {
    this.leading = leadingLevel(levels);
    this.hasSeveralLevels = levels.length > 1;
    this.#placesById = new Map(communities.map(({ id }, place) => [id, place]));
  }

  /** A level is indexed when it is first asked for, so that a large report opens without waiting for the others. */
  indexOf(level: Level): MembershipIndex {
    if (!this.#indexes.has(level)) this.#indexes.set(level, new MembershipIndex(this.links, this.communities, level));
    return this.#indexes.get(level)!;
  }

  /** Coarsest first. */
  indexes(): MembershipIndex[] {
    return this.levels.map((level) => this.indexOf(level));
  }

  levelOf(place: number): Level {
    return this.levels.find(({ level }) => level === this.communities[place].level)!;
  }

  /** Nothing for a number that a filter has left out, or that only an earlier result had. */
  placeOf(id?: number): number | undefined {
    return this.#placesById.get(id);
  }

  parentOf(place: number): number | undefined {
    return this.placeOf(this.communities[place].parent);
  }

  childrenOf(place: number): number[] {
    return [...this.communities.keys()].filter((child) => this.parentOf(child) === place);
  }

  /** The communities of a level whose parents lead to this one. */
  descendantsOf(place: number, level: Level): number[] {
    const own = this.levelOf(place);
    return this.indexOf(level).places.filter((other) => this.ancestorOf(other, own) === place);
  }

  /** The community of a coarser level to which this one's parents lead. */
  ancestorOf(place: number, level: Level): number | undefined {
    if (this.communities[place].level === level.level) return place;
    const parent = this.parentOf(place);
    return parent === undefined ? undefined : this.ancestorOf(parent, level);
  }
}
