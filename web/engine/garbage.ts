/**
 * Has V8 free all that it can: this thread's garbage, the unused room in its heap, and the pages of workers that have
 * ended. V8 does so before it refuses a buffer, and has no other way to ask without flags. It takes 40 to 300 ms.
 */
export function collectGarbage(): void {
  try {
    void new ArrayBuffer(2 ** 52);
  } catch {
    // No machine has that much.
  }
}
