/**
 * Makes up examples/office.csv and examples/office-people.csv: `deno run -W scripts/make_office_example.ts`.
 *
 * @module
 */
import { Random } from "../core/collections/random.ts";
import { mergeSplitAndBirth as groupOf, plantedLog } from "./planted_log.ts";

/** In this order, Marketing joins Sales in March, Engineering splits by site in April, and Research starts in May. */
const TEAMS = [
  { department: "Sales", site: "Leeds", people: "Abel Bea Cyrus Dina Emil Farah Gus Hana Ivo Jade" },
  { department: "Marketing", site: "Leeds", people: "Kofi Lena Milo Nia Omar Pia Quinn Rosa Sami Tess" },
  { department: "Engineering", site: "Porto", people: "Udo Vera Wim Xenia Yusuf Zoe Arlo Bruna Cal Duarte" },
  { department: "Engineering", site: "Tartu", people: "Eda Finn Greta Hugo Ines Jaan Kira Liis Marek Noor" },
  { department: "Research", site: "Porto", people: "Otto Priya Rui Signe Tomas Uma Vik Wanda Yara Zeno" },
  { department: "Support", site: "Tartu", people: "Aino Boris Cleo Dev Elsa Femi Gil Hedy Imre Juno" },
  { department: "Finance", site: "Leeds", people: "Kai Lotte Mona Nils Orla Piet Remy Suki Theo Una" },
];
const SIZE = 10, MONTHS = 6, YEAR = 2025;

const random = new Random(1), names = TEAMS.flatMap(({ people }) => people.split(" "));
const plan = { teams: TEAMS.length, size: SIZE, periods: MONTHS, rows: 7, noise: 0.1, absence: 0.04, seed: 1, groupOf };
const messages = Array.from(plantedLog(plan), ({ source, target, time }) => {
  const sent = new Date(Date.UTC(YEAR, time, 1 + random.below(28), 8, random.below(600))).toISOString();
  return `${sent.slice(0, 10)} ${sent.slice(11, 16)},${names[source]},${names[target]}\n`;
});
const people = names.map((name, at) => {
  const { department, site } = TEAMS[Math.floor(at / SIZE)];
  const role = at % SIZE === 0 ? "lead" : ["junior", "senior"][random.below(2)];
  return `${name},${department},${site},${role},${department === "Research" ? YEAR : YEAR - 1 - random.below(8)}\n`;
});
const write = (name: string, header: string, rows: string[]) =>
  Deno.writeTextFileSync(new URL(`../examples/${name}`, import.meta.url), `${header}\n${rows.join("")}`);
write("office.csv", "sent,from,to", messages.sort());
write("office-people.csv", "name,department,site,role,joined", people);
