import { graphFromEdges } from "../../mod.ts";
import { mergeSplitAndBirth, plantedLog } from "../../scripts/planted_log.ts";

const USUAL = { teams: 7, size: 15, periods: 6, rows: 8, noise: 0.1, absence: 0.1, seed: 1 };

export const rowsOfLog = (plan = {}) => [...plantedLog({ ...USUAL, groupOf: mergeSplitAndBirth, ...plan })];
export const logOf = (plan) => graphFromEdges(rowsOfLog(plan));

/** Each change with its period, as in "2 merge". */
export const eventsOf = ({ timeline }) =>
  timeline.periods.flatMap(({ label, changes }) => changes.map(({ kind }) => `${label} ${kind}`));

/** The number of the community that holds most of a team in each period, or nothing where it is away. */
export function numbersOfTeam({ timeline }, team, size = USUAL.size) {
  return timeline.periods.map(({ communities }) => {
    const held = communities.map(({ members }) => members.filter((id) => Math.floor(id / size) === team).length);
    return Math.max(...held) > 0 ? communities[held.indexOf(Math.max(...held))].id : undefined;
  });
}
