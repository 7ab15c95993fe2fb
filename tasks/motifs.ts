import { type Motifs, motifs } from "../algorithms/motifs/motifs.ts";
import { MOTIF_OPTIONS, type MotifOptions } from "../algorithms/motifs/options.ts";
import type { Graph } from "../core/graph/graph.ts";
import { pick } from "../core/options/options.ts";
import { RUN_OPTIONS } from "../core/options/run.ts";
import { LAYOUT_OPTION, type ReadCoverOptions } from "../core/readers/covers/read_cover.ts";
import type { ReadOptions } from "../core/readers/options.ts";
import type { Cover } from "../core/result/given_cover.ts";
import { aboutFile } from "../core/text/errors.ts";
import { type Message, message, option, phrase } from "../core/text/message.ts";
import { counted, listed } from "../core/text/wording.ts";
import { readCoverFile } from "./cover_file.ts";
import { GRAPH_FILE, readGraphFile, READING, readingNotes } from "./inputs.ts";
import { type InputFile, jsonAnswer, type Task } from "./task.ts";

type Files = { graph: InputFile; communities?: InputFile };
type Options = MotifOptions & ReadOptions & { communitiesLayout?: ReadCoverOptions["layout"] };

const COUNTING_OPTIONS = { ...MOTIF_OPTIONS, ...RUN_OPTIONS };

export const MOTIFS: Task<Files, Options, { graph: Graph; communities?: Cover; found: Motifs }> = {
  summary: "count cliques, and relate them to communities",
  files: { graph: GRAPH_FILE, communities: "also give the chance of a clique inside one of these" },
  sections: [
    { heading: "Counting", file: "communities", options: COUNTING_OPTIONS },
    { ...READING, options: { ...READING.options, communitiesLayout: LAYOUT_OPTION } },
  ],
  shape: { nodes: "integer", cliques: {}, coveredNodes: {}, randomChance: {}, estimated: {}, communities: {} },

  async run(files, options, host) {
    const graph = await readGraphFile(files.graph, options);
    const reading = { encoding: options.encoding, layout: options.communitiesLayout };
    const communities = files.communities && await readCoverFile("communities", files.communities, reading);
    const counting = { ...pick(options, COUNTING_OPTIONS), communities };
    const found = await aboutFile(files.graph.name, () => host.work((run) => motifs(graph, { ...counting, ...run })));
    return { ...jsonAnswer(found, [...readingNotes({ graph }), ...notesOn(found)]), graph, communities, found };
  },
};

function* notesOn({ cliques, estimated, communities }: Motifs): Generator<Message> {
  const sizes = Object.keys(estimated);
  if (sizes.length > 0) {
    const mayBeCounted = sizes.some((size) => Number.isSafeInteger(cliques[size]));
    const advice = mayBeCounted ? phrase` A higher ${option("effort")} may count them.` : "";
    yield message(
      "estimated",
      phrase`Cliques of ${listed(sizes, "and")} are estimates, with a standard error.${advice}`,
    );
  }
  if (communities?.unknownMembers) {
    const members = counted(
      communities.unknownMembers,
      "member of the communities is",
      "members of the communities are",
    );
    yield message("unmatched-ids", `${members} not in the graph, and left out.`);
  }
}
