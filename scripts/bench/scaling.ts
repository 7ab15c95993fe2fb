import { generate } from "../../mod.ts";
import { CLI } from "./contestants.ts";
import { writeRows } from "./data_sets.ts";
import { commandArguments, METHOD_JOBS } from "./jobs.ts";
import { type Bench, measure } from "./measure.ts";

const EDGES = [1_000_000, 10_000_000];

/** Times each method's whole command on a generated graph and on one of ten times the edges. */
export async function benchScaling({ folder, threads, timeout, isChosen }: Bench): Promise<void> {
  const inputs = EDGES.map((edges) => {
    const graph = writeRows(`${folder}/${edges}.tsv`, generate({ edges, seed: 2027 }).edges);
    return { graph, reading: {}, edges, result: "", table: "", node: "", output: `${folder}/output` };
  });
  console.log(
    "| method | seconds | 10× the edges | growth | peak MB | 10× the edges | growth |\n|---|--:|--:|--:|--:|--:|--:|",
  );
  for (const { name, request } of METHOD_JOBS.filter(isChosen)) {
    const [small, large] = await Array.fromAsync(
      inputs,
      (files) => measure([...CLI, ...commandArguments(request!(files), threads)], timeout),
    );
    const cells = "failure" in small || "failure" in large ? ["failed"] : (["seconds", "megabytes"] as const).flatMap(
      (figure) =>
        [small[figure]!, large[figure]!, large[figure]! / small[figure]!].map((x) => x.toFixed(x < 100 ? 1 : 0)),
    );
    console.log(`| ${[name, ...cells].join(" | ")} |`);
  }
}
