import { Dense, rowsCosting, strideOf } from "../../core/wasm/dense.ts";
import type { Profiles } from "../../core/wasm/kernels.generated.ts";
import { barOtherKind, separateKinds } from "../shared/blocks/kinds.ts";
import { normalBytes, Normals } from "../shared/blocks/normals.ts";
import { type DataShape, matrixBytes, type Observations } from "../shared/blocks/observations.ts";
import { expectedLinks } from "../shared/blocks/tallies.ts";

/** The power of an attribute's Bayes factor that is taken as the odds that it differs between communities. */
const CAUTION = 0.35;
/** Added to the observed and the expected links of two communities, so that small ones are not told apart by chance. */
const PRIOR_LINKS = 1;
/** What the log-likelihood of the labels counts for in the score, with many attributes. */
const LABEL_WEIGHT = 1.5;
/** The nodes on which their confidence is measured. */
const CONFIDENCE_SAMPLE = 1024;

/** How far a model trusts what it sees. */
export interface Tempering {
  /** What the log-likelihoods of the attributes and of the links are multiplied by. */
  attributeWeight: number;
  linkWeight: number;
  /** μ: the counts by which each profile is drawn toward the frequencies of the whole. */
  smoothing: number;
  /** From 0 to 1: the affinities are drawn half this far toward 1. */
  doubt: number;
  /** The mean of the nodes' highest posteriors that sharpening aims at. */
  confidence: number;
}

/** For a search. Rough estimates keep it from following its own early mistakes, and the weight makes up for them. */
function forSearch({ total, features, linkWeight, richness }: Observations, k: number): Tempering {
  const smoothing = Math.min(6 * total / k, 50 * features, features ** 2 / 8);
  return { attributeWeight: 1.25, linkWeight, smoothing, doubt: richness, confidence: 0.85 };
}

/** For blocks that have been found, whose estimates can be trusted more. */
export function forPolishing(data: Observations, k: number): Tempering {
  const rough = forSearch(data, k);
  return { ...rough, smoothing: rough.smoothing / 4, doubt: 0 };
}

/** What a model has learnt. The class's fields of these names say more. */
export interface Parameters {
  evidence: Dense;
  priors: Float32Array;
  /** λ log S, by rows. */
  logAffinities: Float64Array;
  profiles: Profiles & { table: Dense };
  normals?: Normals;
  tempering: Tempering;
}

export function modelBytes(shape: DataShape, k: number): number {
  const { nodes, features, numberColumns } = shape;
  return 32 * nodes + 4 * features + matrixBytes(shape, k, { byNode: 3, byFeature: 1, square: 2 }) +
    normalBytes(nodes, numberColumns, k);
}

/**
 * Memberships U, whose rows sum to 1, that explain the links by a degree-corrected Poisson block model with affinities
 * S, the attributes by a multinomial profile for each community, and the numbers by a normal distribution for each.
 */
export class BlockModel {
  readonly memberships: Dense;
  /** Z = F + G + λ L: the log-likelihood of each node's attributes, numbers and links in each community. */
  readonly #evidence: Dense;
  readonly #neighbours: Dense;
  readonly #logAffinities: Dense;
  readonly #profiles: Profiles & { table: Dense };
  readonly #normals?: Normals;
  readonly #sizes: Float32Array;
  /** Log priors, padded with −∞: by the communities' sizes, and flat. */
  readonly #priors: Float32Array;
  readonly #flat: Float32Array;
  readonly #changes: Float32Array;
  /** λ log S, by rows. */
  #linkLogs: Float64Array = new Float64Array(0);
  /** Each community's kind of node, if there are two. */
  #owners?: Uint8Array;

  constructor(readonly data: Observations, readonly k: number, readonly tempering: Tempering = forSearch(data, k)) {
    const { machine, nodes, features, frequencies } = data, stride = strideOf(k);
    this.memberships = new Dense(machine, nodes, k);
    this.#evidence = this.memberships.alike();
    this.#neighbours = this.memberships.alike();
    this.#logAffinities = new Dense(machine, k, k);
    this.#profiles = {
      table: new Dense(machine, features, k),
      frequencies,
      imprints: machine.floats(features),
      totals: machine.floats(stride),
      smoothing: tempering.smoothing,
    };
    this.#normals = data.overall && new Normals(data.overall.scores, k);
    this.#sizes = machine.floats(stride);
    this.#flat = machine.floats(stride).fill(-Infinity, k);
    this.#priors = machine.copy(this.#flat);
    this.#changes = machine.floats(nodes);
  }

  /** The start: puts each node wholly in its community or, for the label −1, evenly in all. */
  start(labels: Int32Array): void {
    const { k, memberships: { values, stride } } = this;
    values.fill(0);
    for (let node = 0; node < labels.length; node++) {
      if (labels[node] < 0) values.fill(1 / k, node * stride, node * stride + k);
      else values[node * stride + labels[node]] = 1;
    }
    this.#owners = this.data.kinds && separateKinds(this.memberships, this.data.kinds);
  }

  /** The update: moves each node's memberships half-way to their posterior, given the others. Returns the mean move. */
  async refine(): Promise<number> {
    const { k, memberships, data: { machine, nodes } } = this, changes = this.#changes;
    await this.#weighAll();
    const sharpness = await this.#sharpness();
    const rows = rowsCosting(nodes, 20 * nodes * k);
    await machine.parallel("moveMemberships", rows, this.#evidence, sharpness, this.#priors, memberships, changes);
    let change = 0;
    for (let node = 0; node < nodes; node++) change += changes[node];
    return change / nodes;
  }

  /**
   * The objective J = Σ U .* (c F + G + λ L / 2), by which fits of one k are compared. The half counts each link once.
   * Any one attribute can be explained by making it the partition, so c = 1 − 1 / (a node's mean count) discounts one.
   * c is at least ½. Many attributes can explain almost any cut of a large community, so they pay for the labels too.
   */
  async score(): Promise<number> {
    const { memberships, data: { nodes, total, overall, richness } } = this, links = await this.#weighEvidence();
    let score = Math.max(0.5, 1 - nodes / total) * (await memberships.dot(this.#evidence) - links) + links / 2;
    for (const size of await memberships.columnSums()) {
      if (size > 0) score += LABEL_WEIGHT * richness * size * Math.log(size / nodes * this.k);
    }
    if (overall) score += (await this.#normals!.fit(memberships)).logLikelihood - overall.logLikelihood;
    return score;
  }

  /** Brings the parameters and the evidence up to date with the memberships, and gives them out. */
  async parameters(): Promise<Parameters> {
    await this.#weighAll();
    return {
      evidence: this.#evidence,
      priors: this.#priors,
      logAffinities: this.#linkLogs,
      profiles: this.#profiles,
      normals: this.#normals,
      tempering: this.tempering,
    };
  }

  /** Sets the evidence and the priors from the memberships. */
  async #weighAll(): Promise<void> {
    const { k, memberships, data: { machine, nodes, kinds } } = this, sizes = this.#sizes;
    await this.#weighEvidence();
    sizes.set(await memberships.columnSums());
    for (let r = 0; r < k; r++) this.#priors[r] = Math.log((sizes[r] + 1) / (nodes + k));
    if (this.#normals) {
      const normals = await this.#normals.fit(memberships), { scores } = normals;
      const rows = rowsCosting(nodes, nodes * k * (8 + scores.values.columns) ** 2);
      await machine.parallel("addNormalEvidence", rows, scores, normals, sizes, memberships, this.#evidence);
    }
    if (this.#owners) barOtherKind(this.#evidence, kinds!, this.#owners, -Infinity);
  }

  /** Sets the evidence to F + λ L, and returns Σ U .* λ L. */
  async #weighEvidence(): Promise<number> {
    const links = await this.#setLinkEvidence(), { machine, nodes, features, values, attributes, lengths } = this.data;
    if (!attributes) return links;
    const { k, memberships } = this, profiles = this.#profiles;
    await profiles.table.setTransposedProduct(attributes, memberships);
    profiles.totals.set(await profiles.table.columnSums());
    await machine.parallel("shrinkProfiles", rowsCosting(features, 60 * features * k), profiles, CAUTION);
    const rows = rowsCosting(nodes, 4 * (values + 8 * nodes) * k);
    const into = this.#evidence, weight = this.tempering.attributeWeight;
    await machine.parallel("addAttributeEvidence", rows, attributes, lengths, profiles, memberships, weight, into);
    return links;
  }

  /** L = A U log S', plus A'U log S if directed. S is observed over expected links. */
  async #setLinkEvidence(): Promise<number> {
    const { k, memberships, data: { sides }, tempering: { linkWeight, doubt } } = this, shrinkage = doubt / 2;
    const prior = PRIOR_LINKS * (1 - doubt) + 1e-9;
    let logs = this.#linkLogs, sum = 0;
    if (sides.length === 0) this.#evidence.values.fill(0);
    for (const [side, links] of sides.entries()) {
      await this.#neighbours.setProduct(links, memberships);
      if (side === 0) {
        const observed = await memberships.cross(this.#neighbours, sides.length === 1);
        logs = this.#linkLogs = expectedLinks(observed, k).map((expected, at) => {
          return linkWeight * Math.log((1 - shrinkage) * (observed[at] + prior) / (expected + prior) + shrinkage);
        });
        sum = sides.length * logs.reduce((total, log, at) => total + log * observed[at], 0);
      }
      this.#logAffinities.fill((s, r) => logs[side === 0 ? r * k + s : s * k + r]);
      await this.#evidence.setProduct(this.#neighbours, this.#logAffinities, side > 0);
    }
    return sum;
  }

  /** What the evidence must be multiplied by for the nodes to be confident on average. Weak evidence would collapse. */
  async #sharpness(): Promise<number> {
    const { machine, nodes } = this.data, step = Math.ceil(nodes / CONFIDENCE_SAMPLE), count = Math.ceil(nodes / step);
    const sum = this.#changes, sample = { to: count, grain: count };
    let sharpness = 1;
    for (let raises = 0; raises < 10; raises++) {
      sum[0] = 0;
      await machine.inOrder("sumConfidences", sample, this.#evidence, step, sharpness, this.#flat, sum);
      if (sum[0] >= this.tempering.confidence * count) break;
      sharpness *= 1.25;
    }
    return sharpness;
  }
}
