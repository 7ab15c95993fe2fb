import { grouped } from "../../core/text/wording.ts";
import { Panel } from "./parts.tsx";
import type { JSX } from "./preact.ts";
import { useView } from "./view_state.ts";

const BOX = { left: 58, right: 408, top: 10, bottom: 130 };
/** Lines differ by their dashes, not by colour. */
const DASHES = ["none", "7 4", "2 3"];
const MOST_POINTS = 400;

interface Curve {
  title: string;
  across: string;
  xs: number[];
  lines: Record<string, number[]>;
  /** The place in `xs` of the value that was chosen. */
  chosen?: number;
}

/** The course of the fit, and of the choice of k, where the method records them. */
export function Curves(): JSX.Element {
  const { facts, communities } = useView().data, { lossCurve = [], learningCurve: epochs = [], evidence = [] } = facts;
  // Of equally good trials the method takes the first, and it tries the largest k first.
  const best = facts.trials?.reduce((best, trial) => trial.auc > best.auc ? trial : best, facts.trials[0]);
  const trials = facts.trials?.toSorted((a, b) => a.k - b.k) ?? [];
  // The blocks tell which k was chosen, unless a filter may have dropped some.
  const blocks = (facts.filter?.minSize ?? 1) > 1 ? undefined : communities.length;
  const all = <Key extends string>(rows: Record<Key, number>[], key: Key) => rows.map((row) => row[key]);
  const game = {
    "generated sets that are cliques": all(epochs, "cliqueShare"),
    "score of real cliques": all(epochs, "realScore"),
    "score of generated sets": all(epochs, "generatedScore"),
  };
  const curves: Curve[] = [
    { title: "Loss", across: "round", xs: [...lossCurve.keys()], lines: { "loss": lossCurve } },
    { title: "The game", across: "epoch", xs: all(epochs, "epoch"), lines: game },
    {
      title: "Evidence for each k",
      across: "k",
      xs: all(evidence, "k"),
      lines: { "nats": all(evidence, "nats") },
      chosen: evidence.findIndex(({ k }) => k === blocks),
    },
    {
      title: "Trials of k",
      across: "k",
      xs: all(trials, "k"),
      lines: { "AUC on hidden edges": all(trials, "auc") },
      chosen: trials.indexOf(best!),
    },
  ];
  return <>{curves.filter(({ xs }) => xs.length > 1).map((curve) => <Plot key={curve.title} {...curve} />)}</>;
}

function Plot({ title, across, xs, lines, chosen = -1 }: Curve): JSX.Element {
  const { left, right, top, bottom } = BOX, named = Object.entries(lines), step = Math.ceil(xs.length / MOST_POINTS);
  const [[first, last], [low, high]] = [xs, named.flatMap(([, ys]) => ys)].map((values) => {
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  });
  const isLogarithmic = low > 0 && high > 100 * low, scaled = isLogarithmic ? Math.log : Number;
  const xOf = (x: number) => left + (right - left) * (x - first) / (last - first);
  const yOf = (y: number) => bottom - (bottom - top) * (scaled(y) - scaled(low)) / (scaled(high) - scaled(low) || 1);
  const drawn = [...xs.keys()].filter((at) => at % step === 0 || at === xs.length - 1);
  const pointsOf = (ys: number[]) => drawn.map((at) => [xOf(xs[at]), yOf(ys[at])]).join(" ");
  const reading = (ys: number[], at: number) => `${figure(ys[at])} at ${across} ${grouped(xs[at])}`;
  const inWords = named.map(([name, ys]) => `${name}: from ${reading(ys, 0)} to ${reading(ys, xs.length - 1)}`);
  const [[, values]] = named,
    choice = chosen >= 0 && `chosen: ${across} = ${grouped(xs[chosen])}, with ${figure(values[chosen])}`;
  return (
    <Panel title={isLogarithmic ? `${title}, on a log scale` : title}>
      <svg
        class="plot"
        viewBox="0 0 420 152"
        role="img"
        aria-label={`By ${across}, ${[...inWords, choice].filter(Boolean).join("; ")}.`}
      >
        <path class="axes" d={`M${left},${top}V${bottom}H${right}`} />
        <g text-anchor="end">
          <text x={left - 6} y={top + 4}>{figure(high)}</text>
          <text x={left - 6} y={bottom}>{figure(low)}</text>
          <text x={right} y={bottom + 16}>{grouped(last)}</text>
        </g>
        <text x={left} y={bottom + 16}>{grouped(first)}</text>
        <text x={(left + right) / 2} y={bottom + 16} text-anchor="middle">{across}</text>
        {named.map(([name, ys], at) => <polyline key={name} points={pointsOf(ys)} stroke-dasharray={DASHES[at]} />)}
        {choice && (
          <g class="chosen">
            <path class="axes" d={`M${xOf(xs[chosen])},${yOf(values[chosen])}V${bottom}`} />
            <circle cx={xOf(xs[chosen])} cy={yOf(values[chosen])} r="4" fill="currentColor" />
          </g>
        )}
      </svg>
      <ul class="legend">
        {inWords.map((words, at) => (
          <li key={words}>
            <svg class="plot" viewBox="0 0 28 8" aria-hidden="true">
              <polyline points="0,4 28,4" stroke-dasharray={DASHES[at]} />
            </svg>
            {words}
          </li>
        ))}
        {choice && (
          <li>
            <svg class="plot" viewBox="0 0 28 8" aria-hidden="true">
              <circle cx="14" cy="4" r="4" fill="currentColor" />
            </svg>
            {choice}
          </li>
        )}
      </ul>
    </Panel>
  );
}

function figure(value: number): string {
  if (Math.abs(value) >= 1e6) return value.toExponential(2).replace("+", "");
  return Math.abs(value) >= 1000 ? grouped(Math.round(value)) : `${Number(value.toPrecision(3))}`;
}
