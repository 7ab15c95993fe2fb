import { mergeSplitAndBirth, plantedLog } from "../planted_log.ts";
import { CLI } from "./contestants.ts";
import { writeRows } from "./data_sets.ts";
import { type Bench, measure } from "./measure.ts";

const PERIODS = 12, ROWS_A_NODE = 5, ENOUGH_SECONDS = 2;
/** In small teams the same pairs meet in every period, so the periods together have far more edges than the whole. */
const TEAM_SIZES = [15, 200];

/** Times a log of about so many rows, as a whole and in 12 periods. */
export async function benchPeriods(rows: number, { folder, threads, timeout }: Bench): Promise<void> {
  console.log("| teams of | seconds: whole log | 12 periods | ratio |\n|--:|--:|--:|--:|");
  for (const size of TEAM_SIZES) {
    const teams = Math.max(6, Math.round(rows / (PERIODS * ROWS_A_NODE * size)));
    const plan = { teams, size, periods: PERIODS, rows: ROWS_A_NODE, noise: 0.1, absence: 0.1, seed: 2027 };
    const log = plantedLog({ ...plan, groupOf: mergeSplitAndBirth });
    const path = writeRows(`${folder}/log.tsv`, log.map(({ source, target, time }) => [source, target, time]));
    const secondsWith = async (...options: string[]) => {
      const args = ["detect", path, ...options, `--threads=${threads}`, "-o", `${folder}/groups.csv`];
      const run = await measure([...CLI, ...args], timeout, ENOUGH_SECONDS);
      return "seconds" in run ? run.seconds : NaN;
    };
    const periods = await secondsWith("--time=3", "--every=1");
    // The whole log is the same rows without their times, which would be taken for weights.
    writeRows(path, plantedLog({ ...plan, groupOf: mergeSplitAndBirth }).map(({ source, target }) => [source, target]));
    const whole = await secondsWith();
    console.log(`| ${size} | ${[whole, periods, periods / whole].map((figure) => figure.toFixed(2)).join(" | ")} |`);
  }
}
