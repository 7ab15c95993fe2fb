import type { Client } from "./client.ts";
import { Problem } from "./problem.ts";

/** Something of which all requests together may hold only so much. */
export class Budget {
  used = 0;
  readonly usedBy = new Map<Client, number>();

  /** A request that finds none left is told to come back after `retrySeconds`. */
  constructor(readonly total: number, readonly retrySeconds: number) {}
}

/** One request's part of a budget. */
export class Share {
  amount = 0;

  constructor(readonly budget: Budget, readonly client: Client) {}

  /**
   * Holds this much in all, or refuses the request. A client gets more only while it holds less than is free. So one
   * client can take half of the budget, the next half of the rest, and so on.
   */
  claim(amount: number): void {
    const { used, usedBy, total, retrySeconds } = this.budget;
    const free = total - used + this.amount, heldElsewhere = (usedBy.get(this.client) ?? 0) - this.amount;
    if (amount > this.amount) {
      if (amount > free) throw Problem.unavailable("The server has as many requests as it can take.", retrySeconds);
      if (heldElsewhere >= free) {
        throw Problem.unavailable("Your address has as many requests under way as one client may.", retrySeconds);
      }
    }
    this.budget.used += amount - this.amount;
    this.amount = amount;
    if (heldElsewhere + amount > 0) usedBy.set(this.client, heldElsewhere + amount);
    else usedBy.delete(this.client);
  }

  release(): void {
    this.claim(0);
  }
}
