import { MB } from "../../core/options/limits.ts";

/** A collection is worth its time once the thread holds `times` what the last one left, and `bytes` more. */
const GROWTH = { times: 1.5, bytes: 16 * MB };
/** About as often as a job gives the event loop a turn. */
const CHECK_MS = 50;

/** The bytes that this thread held after its last collection. */
let kept = 0;

const held = ({ heapTotal, external }: Deno.MemoryUsage) => heapTotal + external;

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
  kept = held(Deno.memoryUsage());
}

/**
 * Collects this thread's garbage whenever the process holds over so many bytes, and returns what ends that. V8 sizes
 * each heap by the machine's memory, and would let one reach five times what is in use.
 */
export function collectAbove(processBytes: number): () => void {
  const timer = setInterval(() => {
    const usage = Deno.memoryUsage();
    if (usage.rss > processBytes && held(usage) > GROWTH.times * kept + GROWTH.bytes) collectGarbage();
  }, CHECK_MS);
  return () => clearInterval(timer);
}
