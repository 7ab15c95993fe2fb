// Apache Parquet: row groups, in which each column is a run of pages, and a footer that says where they are.
import type { FileMetaData, RowGroup } from "npm:hyparquet@1.35.6";
import { parquetMetadata } from "npm:hyparquet@1.35.6/src/metadata.js";
import { LONGEST_LINE, PARQUET } from "../../options/limits.ts";
import type { Block, BlockShortcut, Cells, CellsVisitor, Grid } from "../grid.ts";
import type { PackedFile } from "../packed_file.ts";
import { loadCodec } from "./codecs.ts";
import { type Column, columnsOf } from "./columns.ts";
import { readerOf } from "./encodings.ts";
import { cellsOf, type Pass } from "./pages.ts";
import { ofNumbers } from "./values.ts";

/** The footer's length and the closing "PAR1". */
const TAIL_BYTES = 8;
const BLOCK_ROWS = 1 << 13;

/** A Parquet file's table, with the names of its columns as row 1. */
export function openParquet(file: PackedFile): Promise<Grid> {
  return file.decoding(async () => {
    const metadata = await readFooter(file), columns = columnsOf(metadata), groups = metadata.row_groups;
    checkDeclared(file, groups, columns);
    return {
      title: "Parquet",
      isNamed: true,
      async scan(visit, done, shortcut) {
        const { limits } = file,
          pass: Pass = {
            file,
            inflated: file.bytesQuota(),
            cells: file.cellsQuota(),
            text: file.textQuota(),
            pageValues: Math.min(PARQUET.pageValues, Math.ceil(PARQUET.heldPerValue * limits.values / columns.length)),
          };
        if (!done?.()) visit(columns.map(({ name }) => name), 1);
        const blocks = blocksOf(groups, columns, pass);
        for (let next; !done?.() && !(next = await file.decoding(() => blocks.next())).done;) {
          visitRows(next.value, pass, visit, done, shortcut);
        }
      },
    };
  });
}

async function readFooter(file: PackedFile): Promise<FileMetaData> {
  const { size } = file.ranges, tail = await file.read(size - TAIL_BYTES, size);
  const mark = String.fromCharCode(...tail.subarray(4)), length = readerOf(tail).view.getUint32(0, true);
  if (mark !== "PAR1" || length > size) throw file.damaged();
  const most = Math.min(PARQUET.footerBytes, file.limits.values);
  file.checkCount(length, most, "bytes in its footer", "Write it with fewer row groups or columns.");
  const metadata = parquetMetadata(await file.read(size - TAIL_BYTES - length, size), { geoparquet: false });
  if (metadata.row_groups.some(({ columns }) => columns.some((chunk) => chunk.crypto_metadata))) {
    throw file.error("wrong-file", "the Parquet file has encrypted columns. Write it again without encryption.");
  }
  return metadata;
}

/** Refuses at once what the footer shows to be too much. The pages are checked again as they are read. */
function checkDeclared(file: PackedFile, groups: RowGroup[], columns: Column[]): void {
  const { limits } = file, chunks = groups.flatMap((group) => group.columns.map((chunk) => chunk.meta_data!));
  const total = (counts: bigint[]) => {
    if (!counts.every((count) => count >= 0n)) throw file.damaged();
    return Number(counts.reduce((sum, count) => sum + count, 0n));
  };
  const rows = total(groups.map((group) => group.num_rows));
  if (rows === 0 || columns.length === 0) {
    throw file.error("empty", "the Parquet file has no rows. Check that it was exported whole.");
  }
  // Chunks that overlap would be read over and over.
  if (total(chunks.map((chunk) => chunk.total_compressed_size)) > file.ranges.size) throw file.damaged();
  file.checkCount(columns.length, Math.ceil(limits.nodes / 4), "columns");
  file.checkCount(rows, Math.max(limits.edges, limits.values), "rows");
  file.cellsQuota().check(Math.max(rows * columns.length, total(chunks.map((chunk) => chunk.num_values))));
  file.bytesQuota().check(total(chunks.map((chunk) => chunk.total_uncompressed_size)));
}

/** Runs of rows in which each column stays within a page. One row group's bytes are held at a time. */
async function* blocksOf(groups: RowGroup[], columns: Column[], pass: Pass): AsyncGenerator<Block, void> {
  const { file } = pass;
  let rowsBefore = 0;
  for (const group of groups.filter((group) => group.num_rows > 0n)) {
    const sources = await Array.fromAsync(columns, (column) => sourceOf(column, group, rowsBefore, pass));
    const held: (Cells | undefined)[] = [];
    for (const end = rowsBefore + Number(group.num_rows); rowsBefore < end;) {
      file.checkSignal();
      let length = Math.min(BLOCK_ROWS, end - rowsBefore);
      for (const [at, source] of sources.entries()) {
        while (!held[at]?.picks.length) if (!(held[at] = source.next().value ?? undefined)) throw file.damaged();
        length = Math.min(length, held[at]!.picks.length);
      }
      const taken = held.map((cells, at) => {
        const { values, picks } = cells!;
        held[at] = { values, picks: picks.subarray(length) };
        return { values, picks: picks.subarray(0, length) };
      });
      yield { line: rowsBefore + 2, length, columns: taken };
      rowsBefore += length;
    }
    if (columns.some((column, at) => "leaf" in column && held[at]!.picks.length > 0)) throw file.damaged();
  }
}

async function sourceOf(column: Column, group: RowGroup, row: number, pass: Pass): Promise<Iterator<Cells, void>> {
  if (!("leaf" in column)) return counting(column.start + row * column.step, column.step, Number(group.num_rows));
  const chunk = group.columns[column.place].meta_data!;
  // Some writers give 0 for the offset of a page that is not there.
  const start = Math.min(...[chunk.dictionary_page_offset, chunk.data_page_offset].filter(Boolean).map(Number));
  const bytes = await pass.file.read(start, start + Number(chunk.total_compressed_size));
  return cellsOf(bytes, column.leaf, await loadCodec(pass.file, chunk.codec), pass);
}

function* counting(start: number, step: number, count: number): Generator<Cells, void> {
  const picks = new Int32Array(Math.min(BLOCK_ROWS, count)).map((_, at) => at);
  for (let row = 0; row < count; row += picks.length) {
    yield { values: ofNumbers(Float64Array.from(picks, (at) => start + (row + at) * step)), picks };
  }
}

function visitRows(
  block: Block,
  pass: Pass,
  visit: CellsVisitor,
  done?: () => boolean,
  shortcut?: BlockShortcut,
): void {
  const { columns, length, line } = block;
  for (let row = 0; row < length && !done?.(); row++) {
    if (shortcut && (row = shortcut(block, row)) === length) return;
    const cells = new Array<string>(columns.length);
    let characters = 0;
    for (let at = 0; at < columns.length; at++) {
      const { values, picks } = columns[at];
      characters += (cells[at] = picks[row] < 0 ? "" : values.text(picks[row])).length;
    }
    pass.text.spend(characters);
    pass.file.checkCount(characters, LONGEST_LINE, "characters in a row");
    visit(cells, line + row);
  }
}
