import type { FileMetaData, SchemaTree } from "npm:hyparquet@1.35.6";
import { parquetSchema } from "npm:hyparquet@1.35.6/src/metadata.js";
import type { Leaf } from "./pages.ts";

/** A column as it is read: one that each row group stores at some place, or one that only counts the rows. */
export type Column = { name: string } & ({ leaf: Leaf; place: number } | { start: number; step: number });

/** How pandas records each level of a frame's index: by its column's name, or as a range that has no column. */
type IndexLevel = string | { name?: unknown; start: number; stop: number; step: number };

const MOST_LEVELS = 32;

/** The columns of a file. The index of a frame of pandas comes first, as it does in the frame's CSV. */
export function columnsOf(metadata: FileMetaData): Column[] {
  const stored = parquetSchema(metadata).children.flatMap((field) => [...leavesOf(field, [], 0, 0)])
    .map((column, place) => ({ ...column, place }));
  const index = indexOf(metadata).flatMap((level): Column[] => {
    if (typeof level === "string") return stored.filter(({ name }) => name === level);
    const { name, start, stop, step } = level, isDefault = name === null && start === 0 && step === 1;
    // Other programs keep this record when they drop rows.
    const isWhole = Math.ceil((stop - start) / step) === Number(metadata.num_rows);
    return isWhole && !isDefault ? [{ name: `${name ?? ""}`, start, step }] : [];
  });
  return [...new Set([...index, ...stored])]
    .map((column) => /^__index_level_\d+__$/.test(column.name) ? { ...column, name: "" } : column);
}

/** A field of a struct is named as in `address.city`. The groups that only wrap a list's items add nothing to that. */
function* leavesOf(
  { element, children }: SchemaTree,
  path: string[],
  maxDefinition: number,
  maxRepetition: number,
  wrappers = 0,
): Generator<{ name: string; leaf: Leaf }> {
  if (element.repetition_type !== "REQUIRED") maxDefinition++;
  if (element.repetition_type === "REPEATED") maxRepetition++;
  if (wrappers === 0) path = [...path, element.name];
  if (element.type && children.length === 0) {
    yield { name: path.join("."), leaf: { element, maxDefinition, maxRepetition } };
  }
  const kind = element.logical_type?.type ?? element.converted_type;
  const below = kind === "LIST" ? 2 : kind === "MAP" ? 1 : children.length === 1 ? Math.max(0, wrappers - 1) : 0;
  for (const child of children) yield* leavesOf(child, path, maxDefinition, maxRepetition, below);
}

function indexOf({ key_value_metadata: records }: FileMetaData): IndexLevel[] {
  try {
    const levels = JSON.parse(records!.find(({ key }) => key === "pandas")!.value!).index_columns;
    return levels.slice(0, MOST_LEVELS).filter(Boolean);
  } catch {
    return [];
  }
}
