// How well communities and their members came back in the refits of `resample`.
import { describeStability, STABILITY } from "../../core/result/stability.ts";
import { counted } from "../../core/text/wording.ts";
import { resultOf } from "../kept_result.ts";
import { Panel } from "./parts.tsx";
import { percent } from "./percent.ts";
import { type JSX, useMemo } from "./preact.ts";
import { useView } from "./view_state.ts";

const { stable, dissolved } = STABILITY;

export const CONFIDENCE_MEANING =
  "A member's confidence is the share of the refits that put it with the same community. It says how often the " +
  "method does so, and not how likely that is to be right.";

function verdictOn(stability: number): "stable" | "doubtful" | "dissolved" {
  return stability >= stable ? "stable" : stability > dissolved ? "doubtful" : "dissolved";
}

/** The figure, after a dot that is full, half full or empty. It is not rounded across a limit. */
export function StabilityValue({ stability }: { stability: number }): JSX.Element {
  const verdict = verdictOn(stability), short = stability.toFixed(2);
  const figure = verdictOn(Number(short)) === verdict ? short : stability;
  return <span class={`stability ${verdict}`} title={verdict}>{figure}</span>;
}

export function StabilityOf({ place }: { place: number }): JSX.Element | null {
  const { communities, facts: { options } } = useView().data, { stability } = communities[place];
  if (stability === undefined) return null;
  return (
    <p>
      Stability <StabilityValue stability={stability} />, {verdictOn(stability)}. Over{" "}
      {counted(Number(options.resample), "refit")}, it and its best match share {percent(stability)} of their nodes.
    </p>
  );
}

/** The sentence for a paper on the level that is shown, and what its terms mean. */
export function Stability(): JSX.Element | null {
  const { data, index: { level } } = useView(), { options, filter } = data.facts;
  const sentence = useMemo(() => {
    // The few communities around some nodes say nothing of the level.
    return options.resample && !filter?.around ? describeStability(resultOf(data), level) : undefined;
  }, [level]);
  if (!options.resample) return null;
  const isThinned = filter && (filter.minStability || filter.minConfidence || filter.threshold || filter.minSize > 1);
  return (
    <Panel title="Stability">
      {sentence && <p>{sentence}{isThinned && " This counts only the communities that a filter has kept."}</p>}
      <small>
        The graph was fitted again, each time with some edges moved at random. A community's stability says how much of
        it came back: 1 is all of it every time, with no other node. From {stable} it is stable (●), up to {dissolved}
        {" "}
        dissolved (○), and in between doubtful (◐). {CONFIDENCE_MEANING}
      </small>
    </Panel>
  );
}
