/** An unchecked array in the shared memory. TypeScript passes a typed array; an empty one arrives as absent. */
@unmanaged @final
export class Vector<T> {
  @inline @operator("[]")
  get(index: i32): T {
    return load<T>(this.address(index));
  }

  @inline @operator("[]=")
  set(index: i32, value: T): void {
    store<T>(this.address(index), value);
  }

  @inline get present(): bool {
    return changetype<usize>(this) != 0;
  }

  @inline address(index: i32): usize {
    return changetype<usize>(this) + (<usize>index << alignof<T>());
  }

  /** The same memory, starting at `index`. */
  @inline from(index: i32): Vector<T> {
    return changetype<Vector<T>>(this.address(index));
  }

  @inline clear(count: i32): void {
    memory.fill(this.address(0), 0, <usize>count << alignof<T>());
  }

  /** Copies the first 32-bit numbers of another array. `memory.copy` is slow on a shared memory. */
  @inline copy(source: Vector<T>, count: i32): void {
    let at = 0;
    for (; at + 4 <= count; at += 4) this.setLanes(at, source.lanes(at));
    for (; at < count; at++) this.set(at, source.get(at));
  }

  /** The 16 bytes at `index`. Every allocation ends in 16 spare bytes, so this may run past the last number. */
  @inline lanes(index: i32): v128 {
    return v128.load(this.address(index));
  }

  @inline setLanes(index: i32, lanes: v128): void {
    v128.store(this.address(index), lanes);
  }

  /** The 32-bit numbers at the four positions `positions[index]` to `positions[index + 3]`. */
  @inline gather(positions: Vector<i32>, index: i32): v128 {
    const at = positions.address(index);
    let lanes = v128.load32_zero(this.address(load<i32>(at)));
    lanes = v128.load32_lane(this.address(load<i32>(at, 4)), lanes, 1);
    lanes = v128.load32_lane(this.address(load<i32>(at, 8)), lanes, 2);
    return v128.load32_lane(this.address(load<i32>(at, 12)), lanes, 3);
  }

  /** The 32-bit numbers at four positions. */
  @inline gatherLanes(positions: v128): v128 {
    let lanes = v128.load32_zero(this.address(i32x4.extract_lane(positions, 0)));
    lanes = v128.load32_lane(this.address(i32x4.extract_lane(positions, 1)), lanes, 1);
    lanes = v128.load32_lane(this.address(i32x4.extract_lane(positions, 2)), lanes, 2);
    return v128.load32_lane(this.address(i32x4.extract_lane(positions, 3)), lanes, 3);
  }
}

export type Bytes = Vector<u8>;
export type Ints = Vector<i32>;
export type Longs = Vector<i64>;
export type Floats = Vector<f32>;
export type Doubles = Vector<f64>;
