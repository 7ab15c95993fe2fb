import { type Mark, SMALLEST_P } from "../../core/result/marks.ts";
import { FisherTest } from "./fisher.ts";
import { membershipsOf, Tally } from "./tally.ts";
import type { TestedColumn, Trait } from "./traits.ts";

const MARKS_LISTED = 10;

/** A trait that stands out in a community. */
interface Finding {
  trait: Trait;
  count: number;
  of: number;
  logP: number;
}

/** Tests columns against all communities, and keeps the surest marks of each. */
export class MarkFinder {
  readonly #marks: { mark: Mark; logP: number }[][];
  readonly #holders: Tally;
  readonly #known: Tally;
  readonly #fisher: FisherTest;
  /** Each row's number in the present column, or NaN. */
  readonly #numberOf: Float64Array;

  /** `members` are each community's rows in the table. */
  constructor(readonly members: Int32Array[], rowCount: number, readonly tests: number, readonly significance: number) {
    const memberships = membershipsOf(members, rowCount);
    this.#marks = members.map(() => []);
    this.#holders = new Tally(memberships);
    this.#known = new Tally(memberships);
    this.#fisher = new FisherTest(rowCount);
    this.#numberOf = new Float64Array(rowCount).fill(NaN);
  }

  marksOf(community: number): Mark[] {
    return this.#marks[community].map(({ mark }) => mark);
  }

  test(column: TestedColumn): void {
    const { sample: { name, kind }, numbers, known } = column, rows = column.sortedRows();
    const found = this.#findingsIn(rows, column);
    numbers?.forEach((number, at) => this.#numberOf[rows[at]] = number);
    for (const [community, all] of found) {
      const marks = this.#marks[community], surestFirst = all.sort((a, b) => a.logP - b.logP);
      const medians = numbers && this.#medians(community, column);
      for (const { trait, count, of, logP } of numbers ? apart(surestFirst, numbers) : surestFirst) {
        const what = numbers ? { ...endsOf(trait, column), ...medians } : trait.value && { value: trait.value };
        const counts = { count, of, countInAll: trait.end - trait.start, ofAll: known.count };
        const p = Number(Math.max(Math.exp(logP + Math.log(this.tests)), SMALLEST_P).toPrecision(6));
        marks.push({ mark: { column: name, kind, ...what, ...counts, p }, logP });
      }
      marks.sort((a, b) => a.logP - b.logP).splice(MARKS_LISTED);
    }
    if (numbers) { for (const row of rows) this.#numberOf[row] = NaN; }
  }

  /** Only a community that holds a trait can be marked by it, so the time goes with the table's filled cells. */
  #findingsIn(rows: Int32Array, { traits, known }: TestedColumn): Map<number, Finding[]> {
    const holders = this.#holders, listed = this.#known.counts, { sizes } = holders.memberships;
    const ceiling = Math.log(this.significance / this.tests), found = new Map<number, Finding[]>();
    this.#known.clear();
    this.#known.add(known.rows);
    traits.forEach((trait, at) => {
      const { start, end } = trait, extendsLast = traits[at - 1]?.start === start;
      if (!extendsLast) holders.clear();
      holders.add(rows.subarray(extendsLast ? traits[at - 1].end : start, end));
      const { touched, counts } = holders;
      for (let i = 0; i < touched.length; i++) {
        const community = touched[i], count = counts[community];
        const of = known.areListed ? listed[community] : sizes[community] - listed[community];
        const logP = this.#fisher.logP(count, of, end - start, known.count, ceiling);
        if (logP > ceiling) continue;
        if (!found.has(community)) found.set(community, []);
        found.get(community)!.push({ trait, count, of, logP });
      }
    });
    return found;
  }

  #medians(community: number, { sample, numbers }: TestedColumn): Pick<Mark, "median" | "medianInAll"> {
    const own = Float64Array.from(this.members[community], (row) => this.#numberOf[row]);
    const [median, medianInAll] = [own.filter((number) => !Number.isNaN(number)).sort(), numbers!].map((sorted) => {
      const low = sorted[(sorted.length - 1) >> 1], high = sorted[sorted.length >> 1];
      if (sample.kind === "date") return dateText(low);
      return low === high ? low + 0 : Number((low / 2 + high / 2).toPrecision(15));
    });
    return { median, medianInAll };
  }
}

/** Ranges overlap, so only the surest is a mark. If that is a single number, any other single ones are too. */
function apart(surestFirst: Finding[], numbers: Float64Array): Finding[] {
  const isSingle = ({ trait: { start, end } }: Finding) => numbers[start] === numbers[end - 1];
  return isSingle(surestFirst[0]) ? surestFirst.filter(isSingle) : [surestFirst[0]];
}

function endsOf({ start, end }: Trait, { sample, numbers }: TestedColumn): Pick<Mark, "from" | "to"> {
  const ends = [numbers![start], numbers![end - 1]];
  const [from, to] = ends.map((number) => sample.kind === "date" ? dateText(number) : number + 0);
  return { ...(start > 0 || from === to) && { from }, ...(end < numbers!.length || from === to) && { to } };
}

/** A date in milliseconds since 1970, to the minute. Midnight is left out. */
function dateText(date: number): string {
  return new Date(date).toISOString().slice(0, 16).replace("T", " ").replace(" 00:00", "");
}
