let trim: (() => unknown) | undefined;

/**
 * Has glibc give freed memory back to the system, where it would keep it for later. Where native calls are not allowed,
 * or there is no glibc, this does nothing.
 */
export function returnFreedMemory(): void {
  (trim ??= loadTrim() ?? (() => {}))();
}

function loadTrim(): typeof trim {
  try {
    // Without the query, Deno would stop the server to ask for the permission at the terminal.
    if (Deno.permissions.querySync({ name: "ffi" }).state !== "granted") return;
    const { symbols } = Deno.dlopen("libc.so.6", { malloc_trim: { parameters: ["usize"], result: "i32" } });
    return () => symbols.malloc_trim(0n);
  } catch {
    // A permission that is partly denied still counts as granted.
  }
}
