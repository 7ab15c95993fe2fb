import { writeFileSync } from "node:fs";
import { execPath } from "node:process";
import { fittingSteps, INTAKE, type Settings } from "../../algorithms/agm/sharded/sharded.ts";
import type { RunOptions } from "../../core/options/run.ts";
import type { Layout } from "./batches.ts";
import type { Plan, Report } from "./protocol.ts";
import type { SparkSession } from "./session.ts";
import { fitQueries, scanQueries, shellWord, type SparkTable, surveyQueries, type Worker } from "./sql.ts";
import type { Evidence } from "./whole_table.ts";

/** Rows are garbage as soon as they are read, and V8 would let hundreds of MB of them pile up. */
const HEAP = "--v8-flags=--max-semi-space-size=8,--heap-growing-percent=30";
const WORKER_NAME = "coterie-worker.js";

/** What `surveyQueries` finds. Files are URLs, and a table without rows has none. */
export interface Look {
  files: { file: string; size: number }[];
  first: string;
  head: string[];
  names: string[];
  allNames: string[];
}

/** The jobs that Spark runs on a table. `deno` is the program on the executors. */
export class Cluster {
  constructor(readonly spark: SparkSession, readonly deno?: string) {}

  async look(table: SparkTable): Promise<Look> {
    const { files, first = [], head, names, allNames } = await this.spark.run(surveyQueries(table));
    return { files: parsed(files), first: first[0], head, names: parsed(names), allNames: parsed(allNames) };
  }

  async scan(table: SparkTable, layout: Layout): Promise<Evidence[]> {
    return parsed((await this.spark.run(scanQueries(table, await this.#ship({ layout })))).evidence);
  }

  async fit(
    table: SparkTable,
    plan: Plan & { settings: Settings },
    output: string,
    onProgress: RunOptions["onProgress"],
  ): Promise<Report[]> {
    const stages = ["reading", ...[...INTAKE, ...fittingSteps(plan.settings)].map(({ name }) => name), "writing"];
    const { reports } = await this.spark.run(
      fitQueries(table, plan.settings, await this.#ship(plan), output),
      (stage) => {
        const done = Math.min(stage, stages.length - 1);
        onProgress?.({ stage: stages[done], done, total: stages.length });
      },
    );
    return parsed(reports);
  }

  /** Writes the worker with its plan. */
  async #ship(plan: Plan): Promise<Worker> {
    const { WORKER } = await import("./worker.generated.ts"), file = `${this.spark.folder}/${WORKER_NAME}`;
    writeFileSync(file, `globalThis.PLAN = JSON.parse(${JSON.stringify(JSON.stringify(plan))});\n${WORKER}`);
    const program = this.deno ? shellWord(this.deno) : `"$(command -v ${shellWord(execPath)} || echo deno)"`;
    const flags = `--quiet --no-config --no-npm --no-remote ${HEAP}`;
    return { file, command: `DENO_NO_UPDATE_CHECK=1 exec ${program} run ${flags} ${WORKER_NAME}` };
  }
}

/** Answers that are JSON, each one item or a list of them. */
function parsed<T>(answers: string[] = []): T[] {
  return answers.flatMap((text) => JSON.parse(text));
}
