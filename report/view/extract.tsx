// Takes a part of a result out: its nodes to the clipboard, or its rows of the csv to a file.
import { withMembersWhere } from "../../core/result/narrow_result.ts";
import { toCell } from "../../core/table/spreadsheet_cells.ts";
import { counted } from "../../core/text/wording.ts";
import { type ResultRows, writeCsv } from "../../core/writers/csv.ts";
import { kindsIn, type ReportData } from "../report_data.ts";
import { withNames } from "./names.ts";
import { type ComponentChildren, type JSX, useState } from "./preact.ts";
import { blobOf, copy, download } from "./saving.ts";
import { useView } from "./view_state.ts";

interface ExtractProps {
  /** What the buttons call the part. */
  what: string;
  /** What the file's name calls it. */
  label: string;
  nodes: number[];
  rows(data: ReportData): ResultRows;
  /** Buttons that stand before these. */
  children?: ComponentChildren;
}

export function Extract({ what, label, nodes, rows, children }: ExtractProps): JSX.Element {
  const { data, nameOfNumber, fileName } = useView(), [outcome, setOutcome] = useState("");
  const copyNodes = async () => {
    const isCopied = await copy(nodes.map((node) => `${toCell(data.ids[node])}\n`).join(""));
    setOutcome(isCopied ? `Copied ${counted(nodes.length, "node")}.` : "The browser does not allow copying.");
  };
  const save = () => {
    try {
      download(`${fileName}-${label}.csv`, blobOf(writeCsv(rows(withNames(data, nameOfNumber))), "text/csv"));
    } catch (error) {
      setOutcome((error as Error).message);
    }
  };
  return (
    <div class="tools extract">
      {children}
      <button type="button" aria-label={`Copy ${what}`} onClick={copyNodes}>Copy</button>
      <button type="button" aria-label={`Download ${what} as CSV`} onClick={save}>↓ CSV</button>
      <small aria-live="polite">{outcome}</small>
    </div>
  );
}

/** The memberships that some nodes have in these communities, or in any. */
export function rowsOfNodes(
  data: ReportData,
  nodes: number[],
  places: number[] = [...data.communities.keys()],
): ResultRows {
  const { ids } = data, wanted = new Set(nodes);
  const communities = places.map((place) => data.communities[place])
    .filter(({ members }) => members.some((node) => wanted.has(node)))
    .map((one) => {
      return withMembersWhere(
        { ...one, members: one.members.map((node) => ids[node]) },
        (at) => wanted.has(one.members[at]),
      );
    });
  const unassigned = data.unassigned.filter((node) => wanted.has(node)).map((node) => ids[node]);
  return { communities, unassigned, modes: kindsIn(data) };
}
