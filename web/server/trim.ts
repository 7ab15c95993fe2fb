let trim: (() => unknown) | undefined;

/**
 * Has glibc give freed memory back to the system. Deploy's Deno 2.5 does not do that when a worker ends, and would keep
 * some 300 MB of it; later ones do. It takes the permission for native calls, which Deploy gives.
 */
export function returnFreedMemory(): void {
  if (!trim && Deno.build.env === "gnu" && Deno.permissions.querySync({ name: "ffi" }).state === "granted") {
    const { symbols } = Deno.dlopen("libc.so.6", { malloc_trim: { parameters: ["usize"], result: "i32" } });
    trim = () => symbols.malloc_trim(0n);
  }
  trim?.();
}
