import { parquetWriteBuffer } from "npm:hyparquet-writer@0.17.0";
import { GraphBuilder } from "../../core/graph/graph_builder.ts";
import { PlainCells } from "../../core/readers/edge_table/plain_cells.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { graphFromEdges } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { edgesOf, range } from "../support/graphs.ts";

Deno.test("the fast path for columns takes the plain rows, and leaves each other one whole", async () => {
  const plain = range(3000).map((row) => [row % 2 ? row : 1e10 + row, `n${row % 40}`, 1 + row % 3 / 2]);
  const odd = [
    [-1, "lone", 1],
    [1.5, "#tag", 1],
    [null, "x", 1],
    [1, "Total", 1],
    [1, "y ", 1],
    [1, "2.0", 1],
    [1, "z", 0],
  ];
  const rows = plain.flatMap((row, at) => at % 400 === 399 ? [row, odd[(at - 399) / 400]] : [row]), left = [];
  const columnData = ["DOUBLE", "STRING", "DOUBLE"].map((type, at) => ({
    name: `c${at}`,
    type,
    data: rows.map((row) => row[at]),
  }));
  const graph = await TextFile.use(parquetWriteBuffer({ columnData }), {}, async (file) => {
    const builder = new GraphBuilder(false, file), isDoubtful = (id) => id === "Total";
    const { takeBlock } = new PlainCells(builder, { source: 0, target: 1, weight: 2, firstLine: 2, isDoubtful });
    await file.grid.scan((cells) => left.push(cells), undefined, takeBlock);
    return builder.build();
  });
  const expected = graphFromEdges(plain.map(([a, b, weight]) => [`${a}`, b, weight]));
  assert.deepEqual([graph.ids, edgesOf(graph)], [expected.ids, edgesOf(expected)]);
  assert.deepEqual(left.slice(1), odd.map((row) => row.map((cell) => `${cell ?? ""}`)));
});
