import { Scratch } from "../scratch";
import { Ints } from "../vector";
import { NONE, VIRTUAL } from "./walk_state";
import { Stepper, WalkGraph } from "./steps";

/** The sets of a batch of roots. */
@unmanaged @final
export class Samples {
  /** The batch's first root. */
  first: i32;
  perRoot: i32;
  size: i32;
  /** `size` nodes a sample, root first. The second is negative where there is no sample. */
  sets: Ints;
  /** The most steps of a walk. */
  walkLength: i32;
  /**
   * For each node added to each sample, `walkLength` pairs: the step made, and a rival drawn from the same place. A
   * shorter walk ends in `NONE`. Absent where the walks are not needed.
   */
  trails: Ints;

  @inline setOf(root: i32, sample: i32): Ints {
    return this.sets.from(((root - this.first) * this.perRoot + sample) * this.size);
  }

  /** The walk that gave member number `length`. */
  @inline trailOf(root: i32, sample: i32, length: i32): Ints {
    const walk = ((root - this.first) * this.perRoot + sample) * (this.size - 1) + length - 1;
    return this.trails.from(walk * 2 * this.walkLength);
  }
}

/**
 * Generates the sets of these roots. Each member after the root comes from a walk that starts at z, and ends when it
 * steps back or has made `walkLength` steps. It never enters the set but by stepping back to z.
 */
export function generateSets(lo: i32, hi: i32, scratch: Scratch, graph: WalkGraph, samples: Samples, seed: u32): void {
  const stepper = Stepper.in(scratch, graph), walkLength = samples.walkLength, records = samples.trails.present;
  const unrecorded = scratch.take<i32>(2 * walkLength);
  for (let root = lo; root < hi; root++) {
    stepper.stream.begin(seed, root);
    for (let length = 1; length < samples.size; length++) {
      for (let sample = 0; sample < samples.perRoot; sample++) {
        const set = samples.setOf(root, sample), trail = records ? samples.trailOf(root, sample, length) : unrecorded;
        set[0] = root;
        if (length > 1 && set[1] == NONE) continue;
        if (length > 1 || sample == 0) stepper.merge(set, length);
        let previous = NONE, node = VIRTUAL, step = 0;
        while (step < walkLength) {
          stepper.moveTo(node, step == 1);
          stepper.draw(trail.from(2 * step), 1 + <i32>records);
          const next = trail[2 * step++];
          if (next == previous) break;
          previous = node;
          node = next;
        }
        if (step < walkLength) trail[2 * step] = NONE;
        if (node == VIRTUAL) set[1] = NONE;
        else set[length] = node;
      }
    }
  }
}
