/**
 * Community detection for real networks: read a graph, find its overlapping communities, write or score them.
 * Nothing here needs a permission.
 *
 * @module
 */
export { agm } from "./algorithms/agm/agm.ts";
export type { AgmOptions } from "./algorithms/agm/options.ts";
export { assign, type AssignOptions } from "./algorithms/assign.ts";
export { blockModel } from "./algorithms/block-model/block_model.ts";
export type { PartitionOptions } from "./algorithms/shared/blocks/options.ts";
export { communityGan } from "./algorithms/community-gan/community_gan.ts";
export type { CommunityGanOptions } from "./algorithms/community-gan/options.ts";
export { detect, type DetectOptions } from "./algorithms/detect.ts";
export { describeCommunities } from "./algorithms/describe/describe.ts";
export { gcdnmf } from "./algorithms/gcdnmf/gcdnmf.ts";
export type { GcdnmfOptions } from "./algorithms/gcdnmf/options.ts";
export { generate, type GeneratedGraph } from "./algorithms/generate/generate.ts";
export type { GenerateOptions } from "./algorithms/generate/options.ts";
export { leiden } from "./algorithms/leiden/leiden.ts";
export type { LeidenOptions } from "./algorithms/leiden/options.ts";
export type { MethodName } from "./algorithms/methods.ts";
export { type Motifs, motifs } from "./algorithms/motifs/motifs.ts";
export type { MotifOptions } from "./algorithms/motifs/options.ts";
export type { CommunityMotifs, SharedRow } from "./algorithms/motifs/within.ts";
export type { PredictOptions, PredictorOptions, TestPredictionOptions } from "./algorithms/predict/options.ts";
export { predict, type Prediction } from "./algorithms/predict/predict.ts";
export { type PredictionTest, testPrediction } from "./algorithms/predict/test_prediction.ts";
export type { ReportOptions } from "./report/options.ts";
export { writeReport } from "./report/write_report.ts";
export type { Attributes, ColumnKind, ColumnReport, Feature, LeftOutReason } from "./core/graph/attributes.ts";
export { InputError, LimitError, OptionError } from "./core/text/errors.ts";
export { type FilterOptions, filterResult } from "./core/result/filter_result.ts";
export { communityMap } from "./core/result/community_map.ts";
export type { Cover } from "./core/result/given_cover.ts";
export type { Graph, GraphCounts, Log, Modes, Reading } from "./core/graph/graph.ts";
export { type Edge, graphFromEdges, type NodeId } from "./core/graph/graph_from_edges.ts";
export { type GraphLike, toGraph, type WeightOptions } from "./core/graph/graph_like.ts";
export type { GraphologyGraph } from "./core/graph/graphology.ts";
export type { CytoscapeGraph } from "./core/graph/cytoscape.ts";
export { type GraphInfo, info } from "./core/graph/info.ts";
export type { GraphOptions } from "./core/graph/options.ts";
export { withColumns } from "./core/graph/with_columns.ts";
export type { Limits } from "./core/options/limits.ts";
export type { Match } from "./core/metrics/list_matches.ts";
export type { Change, Comparison } from "./core/result/changes.ts";
export type { CoverScores } from "./core/metrics/agreement.ts";
export { assess, type LevelQuality, type Quality, type Spread } from "./core/metrics/assess.ts";
export { evaluate, type EvaluateOptions, type LevelScores, type Scores } from "./core/metrics/evaluate.ts";
export type { Description, Mark } from "./core/result/marks.ts";
export type { LevelOptions } from "./core/result/pick_level.ts";
export type { Properties, PropertyValue } from "./core/graph/properties.ts";
export type { ReadAttributesOptions } from "./core/readers/attributes/options.ts";
export { readAttributes } from "./core/readers/attributes/read_attributes.ts";
export type { InputFormat } from "./core/readers/formats.ts";
export type { ReadOptions } from "./core/readers/options.ts";
export { readCover, type ReadCoverOptions } from "./core/readers/covers/read_cover.ts";
export { readGraph } from "./core/readers/read_graph.ts";
export { readSets, type ReadSetsOptions, type SetList } from "./core/readers/sets/read_sets.ts";
export { readResult, type SavedResult } from "./core/readers/saved/read_result.ts";
export type {
  Community,
  CommunityKind,
  Epoch,
  Evidence,
  Flow,
  Level,
  LevelName,
  Period,
  Result,
  Structure,
  TellingAttribute,
  Timeline,
  Treatment,
  Trial,
  Warning,
} from "./core/result/result.ts";
export { pickPeriod } from "./core/result/periods.ts";
export type { Every, TimeOptions } from "./core/time/options.ts";
export type { Progress, RunOptions } from "./core/options/run.ts";
export type { Message, OptionMention, Phrase } from "./core/text/message.ts";
export type { Source } from "./core/text/bytes.ts";
export { type OutputFormat, writeResult } from "./core/writers/write_result.ts";
