import { Scratch } from "./scratch";

/** SplitMix64. Each item of a kernel has a stream of its own, so it does not matter which thread takes it. */
@unmanaged @final
export class Stream {
  state: u64;

  @inline static in(scratch: Scratch): Stream {
    return scratch.make<Stream>();
  }

  @inline begin(seed: u32, item: i32): void {
    this.state = <u64>seed << 32 | <u64><u32>item;
    this.state = this.bits();
  }

  @inline bits(): u64 {
    let z = this.state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /** Uniform in [0, 1). */
  @inline next(): f64 {
    return <f64><i64>(this.bits() >> 11) * (1.0 / 9007199254740992.0);
  }

  /** The same to 24 bits, from a step of a linear congruential generator, which takes a third of the time. */
  @inline nextRough(): f32 {
    this.state = this.state * 6364136223846793005 + 1;
    return <f32><i32>(this.state >> 40) * <f32>(1.0 / 16777216.0);
  }

  @inline below(count: i32): i32 {
    return <i32>(((this.bits() >> 32) * <u64>count) >> 32);
  }
}
