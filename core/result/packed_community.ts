import { type IdPool, lastingTextsOf, numbersOf, PackedIds, textsOf } from "./packed_lists.ts";

/** The plain lists that were last made from each pool, which a loop over one community may ask for again and again. */
const LATEST = new WeakMap<IdPool, { community?: PackedCommunity; members?: string[]; strengths?: number[] }>();

/**
 * A community whose `members` and `strengths` are made when they are read, and are not kept. It serves those who go
 * through communities one after the other. For any other use, `unpack` it.
 */
export class PackedCommunity extends PackedIds {
  declare readonly members: string[];
  declare readonly strengths?: number[];
  readonly #firstStrength: number;

  /**
   * It gets the `fields` in their order. None may be named like a member of this class. If it has strengths, they are
   * among the pool's amounts.
   */
  constructor(fields: Record<string, unknown>, { pool, start, length }: PackedIds, firstStrength = -1) {
    super(pool, start, length);
    this.#firstStrength = firstStrength;
    for (const name in fields) {
      if (name === "members" || name === "strengths") Object.defineProperty(this, name, LISTS[name]);
      else (this as Record<string, unknown>)[name] = fields[name];
    }
  }

  get packedStrengths(): Float64Array | undefined {
    const first = this.#firstStrength;
    return first < 0 ? undefined : this.pool.amounts.subarray(first, first + this.length);
  }

  /** A copy that has no `parent`, and is packed too. */
  withoutParent(): PackedCommunity {
    const kept = Object.keys(this).filter((own) => own !== "parent");
    const fields = Object.fromEntries(kept.map((own) => [own, Object.hasOwn(LISTS, own) || Reflect.get(this, own)]));
    return new PackedCommunity(fields, this, this.#firstStrength);
  }

  /** The plain lists that it has so far, until another community of its pool is read. */
  get latest(): { members?: string[]; strengths?: number[] } {
    if (LATEST.get(this.pool)?.community !== this) LATEST.set(this.pool, { community: this });
    return LATEST.get(this.pool)!;
  }
}

/** As a community's own fields, these are copied and written like any other. */
const LISTS = {
  members: {
    enumerable: true,
    get(this: PackedCommunity) {
      return this.latest.members ??= textsOf(this);
    },
  },
  strengths: {
    enumerable: true,
    get(this: PackedCommunity) {
      return this.latest.strengths ??= numbersOf(this.packedStrengths!);
    },
  },
};

/** Any community's members, as they are held. */
export function heldMembers<Members>(community: { members: Members }): Members | PackedIds {
  return community instanceof PackedCommunity ? community : community.members;
}

/** Any community's strengths, as they are held. */
export function heldStrengths<Strengths>(community: { strengths?: Strengths }): Strengths | Float64Array | undefined {
  return community instanceof PackedCommunity ? community.packedStrengths : community.strengths;
}

/** Whether a community has a strength for each member. */
export function hasStrengths(community: { members: readonly unknown[]; strengths?: readonly number[] }): boolean {
  return community instanceof PackedCommunity
    ? "strengths" in community
    : community.strengths?.length === community.members.length;
}

/** Makes the packed lists in a container plain, but for those of its packed communities. */
export function unpackLists(container: object): void {
  replaceDeep(container, (value) => {
    if (value instanceof PackedCommunity) return value;
    if (value instanceof PackedIds) return lastingTextsOf(value);
    if (value instanceof Int32Array || value instanceof Float64Array) return numbersOf(value);
  });
}

/** Makes the packed communities in a container plain, and frees their pools, which may not be used again. */
export function unpack(container: object): void {
  const pools = new Set<IdPool>();
  replaceDeep(container, (value) => {
    if (!(value instanceof PackedCommunity)) return;
    const { pool } = value;
    if (!pools.has(pool)) pool.shareTexts();
    pools.add(pool);
    return { ...value };
  });
  for (const pool of pools) pool.free();
}

/** Puts what `replacement` gives, if anything, in place of each value in lists and objects at any depth. */
export function replaceDeep(container: object, replacement: (value: unknown) => object | undefined): void {
  const values = container as Record<string | number, unknown>;
  const visit = (key: string | number) => {
    const value = values[key], other = replacement(value);
    if (other) values[key] = other;
    else if (typeof value === "object" && value !== null) replaceDeep(value, replacement);
  };
  if (Array.isArray(container)) { for (let at = 0; at < container.length; at++) visit(at); }
  else for (const name in container) visit(name);
}
