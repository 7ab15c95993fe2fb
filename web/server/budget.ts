import { Problem } from "./problem.ts";

/** Something of which all requests together may hold only so much. */
export class Budget {
  used = 0;

  /** A request that finds none left is told to come back after `retrySeconds`. */
  constructor(readonly total: number, readonly retrySeconds: number) {}
}

/** One request's part of a budget. */
export class Share {
  amount = 0;

  constructor(readonly budget: Budget) {}

  /** Holds this much in all, or refuses the request. */
  claim(amount: number): void {
    const { used, total, retrySeconds } = this.budget;
    if (amount > this.amount && used - this.amount + amount > total) throw Problem.busy(retrySeconds);
    this.set(amount);
  }

  /** Holds this much even if it is not there, which keeps new requests out until it is. */
  set(amount: number): void {
    this.budget.used += amount - this.amount;
    this.amount = amount;
  }
}
