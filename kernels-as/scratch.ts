import { Vector } from "./vector";

const PAGE_BITS: u64 = 16;

/**
 * One thread's working space, emptied before each kernel call. It grows by fresh pages of the shared memory, which no
 * other thread and no allocation made from TypeScript can also be given.
 */
@unmanaged @final
export class Scratch {
  /** The next free byte. `core/wasm/jobs.ts` relies on the order of these fields. */
  top: usize;
  base: usize;
  /** Set before the trap that reports that the memory is full. */
  exhausted: i32;
  end: usize;
  zeros: usize;
  zeroBytes: usize;
  /** Takes what is read only to bring it into the cache. Otherwise the compiler would drop the reads. */
  sink: i32;

  /** Room for `count` numbers and 16 spare bytes, with any content. */
  @inline take<T>(count: i32): Vector<T> {
    const bytes = ((<u64>count << alignof<T>()) + 31) & ~15;
    this.reserve(bytes);
    const start = this.top;
    this.top = start + <usize>bytes;
    return changetype<Vector<T>>(start);
  }

  /** Reserves these bytes in one piece. Space that is outgrown is lost, so reserve a large need at once. */
  @inline reserve(bytes: u64): void {
    if (bytes > <u64>(this.end - this.top)) this.extend(bytes);
  }

  /** Room for an object, with any content. */
  @inline make<T>(): T {
    return changetype<T>(this.take<u8>(<i32>offsetof<T>()));
  }

  /** Gives back all that was taken since `top` had the value `mark`. */
  @inline rewind(mark: usize): void {
    this.top = max(mark, this.base);
  }

  /** The thread's one table of zeros, for lookups by node or community. The caller leaves it all zero again. */
  @inline marks<T>(count: i32): Vector<T> {
    const bytes = (<u64>count << alignof<T>()) + 16;
    if (bytes > <u64>this.zeroBytes) {
      const size = max(bytes, <u64>this.zeroBytes * 2);
      this.zeros = this.freshPages(size);
      this.zeroBytes = <usize>size;
    }
    return changetype<Vector<T>>(this.zeros);
  }

  private extend(bytes: u64): void {
    const size = max(bytes + (bytes >> 3), <u64>(this.end - this.base) * 2) + (1 << 18);
    this.base = this.top = this.freshPages(size);
    this.end = this.base + <usize>size;
  }

  private freshPages(bytes: u64): usize {
    const first = memory.grow(<i32>(bytes >> PAGE_BITS) + 1);
    if (first < 0) {
      this.exhausted = 1;
      unreachable();
    }
    return <usize>first << <usize>PAGE_BITS;
  }
}
