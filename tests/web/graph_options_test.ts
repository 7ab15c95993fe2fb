// The options that say what rows mean, through the command and the endpoint.
import { assert } from "../support/assert.ts";
import { coterie } from "../support/command.ts";
import { okText, startServer } from "../support/server.ts";

const ROWS = "1 1 2\n1 1 3\n2 1 1\n2 2 4\n3 2 2\n3 1 0\n1 2 6\n";

Deno.test("the command and the endpoint take them under the same names", async () => {
  await using server = await startServer();
  const expected = {
    "one-mode": [3, 3, 6],
    "repeats=sum": [3, 3, 7],
    "two-mode": [5, 6, 6],
    "project=right": [2, 1, 2],
    "min-weight=5": [3, 1, 6],
    "nearest=1": [3, 2, 6],
  };
  for (const [option, figures] of Object.entries(expected)) {
    const { stdout } = await coterie(["info", "-", "--json", `--${option}`], { input: ROWS });
    for (const text of [stdout, await okText(server.post(`/v1/info?${option}`, ROWS))]) {
      const { nodes, edges, weights } = JSON.parse(text);
      assert.deepEqual([nodes, edges, weights.max], figures, option);
    }
  }
});

Deno.test("the summary tells of links, repeats and kinds", async () => {
  const { stderr } = await coterie(["detect", "-", "--two-mode"], { input: ROWS });
  assert.match(stderr, /5 nodes and 6 weighted edges, 5 of them with a positive weight\./);
  assert.match(stderr, /Two kinds of node: 3 left and 2 right\./);
  assert.match(stderr, /1 repeated edge added up/);
  assert.match(stderr, /nodes +left:\d.*; right:\d/);
});
