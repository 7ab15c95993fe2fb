import { Scratch } from "../scratch";
import { Floats, Ints } from "../vector";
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
   * For each node added to each sample, `walkLength` triples: the step made, a rival drawn from the same place, and a
   * probe of the floor there. A shorter walk ends in `NONE`. Absent where the walks are not needed.
   */
  trails: Ints;
  /** For each of those triples, the floor of the weights. */
  floors: Floats;

  @inline setOf(root: i32, sample: i32): Ints {
    return this.sets.from(((root - this.first) * this.perRoot + sample) * this.size);
  }

  /** The first step of the walk that gave member number `length`. */
  @inline firstStep(root: i32, sample: i32, length: i32): i32 {
    return (((root - this.first) * this.perRoot + sample) * (this.size - 1) + length - 1) * this.walkLength;
  }
}

/**
 * Generates the sets of these roots. Each member after the root comes from a walk that starts at z, and ends when it
 * steps back or has made `walkLength` steps. It never enters the set but by stepping back to z.
 */
export function generateSets(lo: i32, hi: i32, scratch: Scratch, graph: WalkGraph, samples: Samples, seed: u32): void {
  const stepper = Stepper.in(scratch, graph), trails = samples.trails;
  for (let root = lo; root < hi; root++) {
    stepper.stream.begin(seed, root);
    let isEnclosed = false;
    // A set is enclosed once it is its whole component, so that holds for all of a root's sets or for none.
    for (let length = 1; length < samples.size && !isEnclosed; length++) {
      for (let sample = 0; sample < samples.perRoot; sample++) {
        const set = samples.setOf(root, sample), first = samples.firstStep(root, sample, length);
        set[0] = root;
        if (length > 1 || sample == 0) stepper.merge(set, length);
        if (sample == 0) isEnclosed = stepper.isEnclosed();
        if (isEnclosed) {
          set[1] = NONE;
          continue;
        }
        let previous = NONE, node = VIRTUAL, step = first;
        for (const end = first + samples.walkLength; step < end;) {
          stepper.moveTo(node, step == first + 1);
          const next = stepper.draw();
          if (trails.present) {
            trails[3 * step] = next;
            trails[3 * step + 1] = stepper.draw();
            trails[3 * step + 2] = stepper.drawProbe();
            samples.floors[step] = <f32>stepper.floor;
          }
          step++;
          if (next == previous) {
            if (trails.present && step < end) trails[3 * step] = NONE;
            break;
          }
          previous = node;
          node = next;
        }
        set[length] = node;
      }
    }
  }
}
