import type { Cover } from "../../result/given_cover.ts";
import { isMissing } from "../../table/sample.ts";
import { quoted } from "../../text/wording.ts";
import { lookalikePairs } from "../suspect_ids.ts";

/** A node with its labels in one level, and perhaps its strength in each. */
export type LabelledNode = [id: string, labels: string[], strengths?: number[], level?: number];

interface Group {
  members: string[];
  strengths: number[];
}

export function namesGroup(label: string): boolean {
  return label !== "" && !isMissing(label);
}

/** A community for each label of each level. A node whose labels all stand for none is unassigned. */
export function coverOfLabels(labelled: LabelledNode[], reading: string): Cover {
  const byLevel = new Map<number | undefined, Map<string, Group>>(), unassigned: string[] = [];
  for (const [id, labels, strengths, level] of labelled) {
    if (!byLevel.has(level)) byLevel.set(level, new Map());
    const byLabel = byLevel.get(level)!;
    let isHeld = false;
    for (const [at, label] of labels.entries()) {
      if (!namesGroup(label)) continue;
      if (!byLabel.has(label)) byLabel.set(label, { members: [], strengths: [] });
      const group = byLabel.get(label)!;
      group.members.push(id);
      if (strengths && Number.isFinite(strengths[at])) group.strengths.push(strengths[at]);
      isHeld = true;
    }
    if (!isHeld) unassigned.push(id);
  }
  const communities = [...byLevel].flatMap(([level, byLabel]) =>
    Array.from(byLabel.values(), ({ members, strengths }) => ({
      members,
      ...(strengths.length === members.length && { strengths }),
      ...(level !== undefined && { level }),
    }))
  );
  const [pair] = [...byLevel.values()].flatMap((byLabel) => lookalikePairs(byLabel.keys()));
  const alike = pair ? `, where ${pair.map(quoted).join(" and ")} are two groups` : "";
  const labels = [...byLevel.values()].flatMap((byLabel) => [...byLabel.keys()]);
  return { communities, labels, unassigned, reading: reading + alike };
}
