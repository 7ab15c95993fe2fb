// Has glibc's allocator give freed memory back to the system. Where native calls are not allowed, or there is no glibc,
// these functions do nothing.

/** The parameters of `mallopt`, as in malloc.h. */
const M_MMAP_THRESHOLD = -3, M_ARENA_MAX = -8;
/** glibc's own first threshold. */
const MAPPED_BYTES = 2 ** 17;

const CALLS = {
  malloc_trim: { parameters: ["usize"], result: "i32" },
  mallopt: { parameters: ["i32", "i32"], result: "i32" },
} as const;

let glibc: Partial<Deno.DynamicLibrary<typeof CALLS>> | undefined;

/**
 * Has each large buffer go back as soon as it is freed. Left to itself, glibc soon keeps buffers of up to 32 MB, in
 * eight arenas for each core, which adds some 100 MB to a busy server's peak. This holds for the whole process.
 */
export function keepNoFreedBuffers(): void {
  const { symbols } = glibc ??= load();
  symbols?.mallopt(M_MMAP_THRESHOLD, MAPPED_BYTES);
  symbols?.mallopt(M_ARENA_MAX, navigator.hardwareConcurrency);
}

/** Gives back what an ended worker has freed. Deno 2.5 does not do that by itself; later ones do. */
export function returnFreedMemory(): void {
  (glibc ??= load()).symbols?.malloc_trim(0n);
}

function load(): NonNullable<typeof glibc> {
  try {
    // Without the query, Deno would stop the server to ask for the permission at the terminal.
    if (Deno.permissions.querySync({ name: "ffi" }).state === "granted") return Deno.dlopen("libc.so.6", CALLS);
  } catch {
    // A permission that is partly denied still counts as granted.
  }
  return {};
}
