import { groupByKey } from "../../../core/collections/indices.ts";
import type { GraphOptions } from "../../../core/graph/options.ts";
import type { RunOptions } from "../../../core/options/run.ts";
import type { Bodies, ShardMessage, Tag } from "./messages.ts";

/** What is the same for all shards and steps. */
export interface Settings extends Pick<RunOptions, "threads" | "maxMemory">, Pick<GraphOptions, "repeats"> {
  shards: number;
  /** About how many edges each has. */
  shardSize: number;
  seed: number;
  tightOnly: boolean;
  /** How many links between groups one shard may gather for the coarser levels. By default its size decides. */
  groupLinks?: number;
}

/** Copies a message, and sends it to a shard. */
export type Post = (to: number, message: ShardMessage) => void;

/** One shard in one step: what it has been sent, and its way of sending. */
export class Shard {
  readonly #inbox: ShardMessage[];

  constructor(readonly number: number, readonly settings: Settings, inbox: ShardMessage[], readonly post: Post) {
    // They arrive in any order, on which nothing may depend.
    this.#inbox = inbox.toSorted((a, b) => a.from - b.from);
  }

  /** The number of shards, P. */
  get count(): number {
    return this.settings.shards;
  }

  received<Of extends Tag>(tag: Of): ShardMessage<Of>[] {
    return this.#inbox.filter((message) => message.tag === tag) as ShardMessage<Of>[];
  }

  bodies<Of extends Tag>(tag: Of): Bodies[Of][] {
    return this.received(tag).map(({ body }) => body);
  }

  send<Of extends Tag>(to: number, tag: Of, body: Bodies[Of]): void {
    this.post(to, { tag, from: this.number, body });
  }

  /** Sends something to itself, for a later step. */
  keep<Of extends Tag>(tag: Of, body: Bodies[Of]): void {
    this.send(this.number, tag, body);
  }

  /** The places in `numbers` by the shard that each belongs to. Shards that have none are left out, unless `toAll`. */
  *split(numbers: Int32Array, toAll = false): Generator<[to: number, places: Int32Array]> {
    const { count } = this, { offsets, order } = groupByKey(numbers.map((number) => number % count), count);
    for (let to = 0; to < count; to++) {
      if (toAll || offsets[to + 1] > offsets[to]) yield [to, order.subarray(offsets[to], offsets[to + 1])];
    }
  }

  /** The place of a node or a community among those of its shard. */
  placeOf(number: number): number {
    return (number / this.count) | 0;
  }

  placesOf(numbers: Int32Array): Int32Array {
    return numbers.map((number) => this.placeOf(number));
  }

  numberAt(place: number): number {
    return place * this.count + this.number;
  }
}
