import type { Result } from "../result.ts";
import { toCell } from "../text/spreadsheet_cells.ts";

/** A row per membership, then one with empty cells for each node in no community. */
export function* writeCsv({ communities, unassigned }: Result): Generator<string> {
  yield "node,community,strength\n";
  for (const { id, members, strengths } of communities) {
    const middle = `,${id},`;
    let rows = "";
    for (let i = 0; i < members.length; i++) rows += toCell(members[i]) + middle + strengths[i] + "\n";
    yield rows;
  }
  for (const node of unassigned) yield `${toCell(node)},,\n`;
}
