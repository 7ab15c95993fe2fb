import type { Client } from "./client.ts";

/** A number of places, which waiting clients get in turn, however many jobs each has waiting. */
export class Turns {
  #free: number;
  /** What lets each waiting job in, by client. Both are in the order of their turns. */
  readonly #waiting = new Map<Client, Set<() => void>>();

  constructor(places: number) {
    this.#free = places;
  }

  /** Waits for a place, and says whether it got one before the signal. */
  take(client: Client, signal: AbortSignal): boolean | Promise<boolean> {
    if (signal.aborted) return false;
    if (this.#free > 0) {
      this.#free--;
      return true;
    }
    const jobs = this.#waiting.get(client) ?? new Set();
    this.#waiting.set(client, jobs);
    return new Promise((resolve) => {
      const settle = (hasPlace: boolean) => {
        signal.removeEventListener("abort", leave);
        jobs.delete(enter);
        if (jobs.size === 0) this.#waiting.delete(client);
        resolve(hasPlace);
      };
      const enter = () => settle(true), leave = () => settle(false);
      jobs.add(enter);
      signal.addEventListener("abort", leave, { once: true });
    });
  }

  /** Hands on a place that this client held. */
  giveUp(client: Client): void {
    this.#sendToBack(client);
    const [next] = this.#waiting;
    if (!next) return void this.#free++;
    const [nextClient, [enter]] = next;
    enter();
    this.#sendToBack(nextClient);
  }

  /** Lets in all who wait, and all who come later. */
  open(): void {
    this.#free = Infinity;
    for (const jobs of this.#waiting.values()) for (const enter of jobs) enter();
  }

  #sendToBack(client: Client): void {
    const jobs = this.#waiting.get(client);
    if (this.#waiting.delete(client)) this.#waiting.set(client, jobs!);
  }
}
