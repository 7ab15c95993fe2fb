import { warning } from "../../core/result/findings.ts";
import type { Timeline, Warning } from "../../core/result/result.ts";
import { option, phrase } from "../../core/text/message.ts";
import { counted, grouped, listed } from "../../core/text/wording.ts";

const GAPS_NAMED = 6;
/** With fewer neighbours than this a node, chance alone makes and breaks groups. */
const LEAST_MEAN_DEGREE = 3;

/** A run of periods without edges. */
export interface Gap {
  first: string;
  last: string;
  count: number;
}

/** What to know about how a log fell into periods. */
export function notesOnPeriods({ every, periods, emptyPeriods }: Timeline, gaps: Gap[]): Warning[] {
  const notes: Warning[] = [], given = option("every");
  if (emptyPeriods > 0) {
    const names = gaps.slice(0, GAPS_NAMED).map(({ first, last, count }) => count > 1 ? `${first} to ${last}` : first);
    const others = gaps.slice(GAPS_NAMED).reduce((sum, { count }) => sum + count, 0);
    const subject = counted(emptyPeriods, "period has no edge and is", "periods have no edge and are");
    const list = listed(others > 0 ? [...names, `${grouped(others)} more`] : names, "and");
    notes.push(warning("empty-periods", `${subject} left out: ${list}. Communities are followed across the gaps.`));
  }
  if (periods.length === 1) {
    const [{ label, start }] = periods, isDated = typeof start === "string";
    const remedy = isDated && typeof every === "number"
      ? phrase`For dates, a number of ${given} counts days.`
      : isDated || typeof every === "number"
      ? phrase`Give ${given} a shorter period.`
      : phrase`The times were taken as seconds. If they count something else, give ${given} a number.`;
    notes.push(warning("one-period", phrase`All edges fall in one period, ${label}, so nothing can change. ${remedy}`));
  }
  const sparse = periods.filter(({ graph: { nodes, isolatedNodes, edges, zeroWeightEdges } }) => {
    return 2 * (edges - zeroWeightEdges) < LEAST_MEAN_DEGREE * (nodes - isolatedNodes);
  });
  if (periods.length > 1 && 2 * sparse.length > periods.length) {
    const problem = `In ${grouped(sparse.length)} of ${counted(periods.length, "period")}, a node has under ` +
      `${LEAST_MEAN_DEGREE} neighbours on average. Changes may then be missed, or be due to chance`;
    notes.push(warning("sparse-periods", phrase`${problem}. Give ${given} a longer period.`));
  }
  return notes;
}
