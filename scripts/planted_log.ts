// A log of contacts in which teams merge, split, start and end, for tests, the benchmark and the example.
import { Random } from "../core/collections/random.ts";

export interface LogPlan {
  /** How many teams there are. Team t has the nodes t × size to (t + 1) × size − 1. */
  teams: number;
  size: number;
  periods: number;
  /** How many rows a node starts in a period. */
  rows: number;
  /** The share of the rows that go to anyone at all. */
  noise: number;
  /** The chance that a node is absent for a period. */
  absence: number;
  seed: number;
  /** The group that a team works in during a period, or nothing if it is away. */
  groupOf(team: number, period: number): number | undefined;
}

/** Teams 0 and 1 merge in period 2, teams 2 and 3 part in period 3, and team 4 starts in period 4. */
export function mergeSplitAndBirth(team: number, period: number): number | undefined {
  if (team === 1 && period >= 2) return 0;
  if (team === 3 && period < 3) return 2;
  return team === 4 && period < 4 ? undefined : team;
}

/** The rows, period by period. */
export function* plantedLog(plan: LogPlan): Generator<{ source: number; target: number; time: number }> {
  const { teams, size, periods, rows, noise, absence } = plan, random = new Random(plan.seed);
  const happens = (chance: number) => random.below(1e6) < 1e6 * chance;
  for (let time = 0; time < periods; time++) {
    const groupOf = (node: number) => plan.groupOf(Math.floor(node / size), time);
    const present = [...Array(teams * size).keys()].filter((node) => groupOf(node) !== undefined && !happens(absence));
    const groups = Map.groupBy(present, groupOf);
    for (const source of present) {
      for (let row = 0; row < rows; row++) {
        const partners = happens(noise) ? present : groups.get(groupOf(source))!;
        const target = partners[random.below(partners.length)];
        if (target !== source) yield { source, target, time };
      }
    }
  }
}
