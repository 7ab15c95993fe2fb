// The numbers that shape the default fit, in the order of its steps. Gains and costs are in nats.

/** weights.ts and start.ts */
export const WEIGHTS = {
  leastTriangles: 1000, // Fewer show too little to judge the weights by.
  enoughTriangles: 100_000, // A sample with this many has settled the question,
  enoughWedges: 1_000_000, // and this bounds its cost where few wedges close.
  drawsPerNode: 3, // Otherwise it ends after this many draws, which reach 95% of the nodes.
  mostMeanDegree: 128, // In a denser graph, a pattern that the fit can use may escape the test for randomness.
  standardErrors: 3, // Random weights seldom stray further.
  randomKept: 0.2, // Random weights keep this much of their distance from the mean.
  lightKept: 0.02, // Sharpening leaves a light edge up to this share, so that the graph stays in one piece.
  leastHeavy: 0.1, // Sharpening needs edges above the mean weight that have this many ends for each node.
  sharpenedTried: 0.9, // It is not tried if the best partition keeps less of its gain under it,
  sharpenedUsed: 1.25, // and must multiply that gain by this to be used.
  tableListed: 0.9, // A full table lists this share of all pairs,
  tableLinked: 0.4, // and more than this are positive, as half of all correlations are. Otherwise it lists ties.
};

/** start.ts, divisions/ladder.ts and divisions/score.ts */
export const LADDER = {
  baseResolution: 32, // Leiden's groups here are finer than any rung's, so the rungs can be built from them.
  mostWithoutBase: 20_000, // Up to this many edges, it costs little to work on the nodes themselves.
  step: Math.SQRT2, // Short enough for a real division to come again on several rungs.
  below: 16, // So the rungs reach down to the resolution 1/256,
  above: 8, // and up to 16.
  largestShare: 0.95, // A group with more of the volume is the graph over again.
  sharpness: 6, // Likeness to this power tells a partition that is found again from one that is only similar.
  leastFreedom: 0.3, // Differences are divided by 1 − the likeness to a trivial partition, but by at least this.
  leastDispersion: 1e-3, // Keeps the dispersion above 0 where all pairs are linked alike.
};

/** tight/tight.ts: the background's share of d_u d_v / W. */
export const BACKGROUND = {
  least: 0.7, // With less, communities take in nodes from the groups beside them.
  slope: 3, // After a round it rises to this × the share of the weight that is unexplained,
  most: 0.9, // but no higher than this, unless chance patterns have gone and left more unexplained.
};

/** tight/fit.ts */
export const MODEL = {
  cliqueBonus: 0.8, // For each edge of a clique, which Poisson counts undervalue by up to 1.
  leastMembers: 3, // A pair is only an edge.
  fitSteps: 5, // The strengths need not converge, since every sweep renews them.
};

/** tight/tight.ts and the steps that it calls */
export const TIGHT = {
  startSize: 6, // Smaller groups of a dense graph die in the first sweep. Half the mean degree will do too.
  mostRounds: 3, // The steps do not climb one objective, so they need not come to rest.
  largeEdges: 50_000, // With more, steps that promise little are left out:
  startPasses: 3, // the start's further passes at each resolution, since the sweeps move the nodes again,
  leastGrowth: 0.12, // the second sweep, if the first changed the number of memberships by a smaller share,
  leastProspect: 0.15, // and a second round, if the first promises to explain less of the weight.
  laterProspect: 0.03, // A graph that needs a second round is a hard one, and gets a third for this much.
  behind: 0.03, // A round promises all that is unexplained if a partition leaves so much less.
  mostLost: 0.25, // A round that ends by removing a larger share of the memberships is followed by another.
  coreShare: 0.75, // A community's core has the members with this share of its typical strength.
  leastCut: 0.2, // A division's groups stay as a scaffold if they let this share of the pieces' members go.
  mostFounders: 96, // Bounds the work of a birth on a dense graph. Sweeps add the other members.
  founderStrength: 0.5, // So the founders begin linked at the rate 1/4.
  faintRate: 0.05, // A community that links its members at a lower rate may hide denser ones.
  birthBatches: 64, // Neighbours, which would propose the same community, are then seldom in one batch.
  convincingGain: 10, // Odds of about 20,000 to 1.
  closeKnit: 0.4, // A small community cannot gain much, so it is firm if it explains this share of its edges.
};

/** tight/sweep.ts */
export const SWEEP = {
  leastNeighbours: 2, // One edge into a community is no sign of membership. The kernel allows 1 or 2.
  mostMemberships: 64, // Bounds the work at a hub and at its neighbours.
  strengthSteps: 2, // Enough to rank the communities that a node may join.
};

/** tight/merges.ts */
export const MERGES = {
  edgeTie: 0.5, // An edge between two communities says less than a shared member.
  leastTie: 0.3, // A partner must be tied to a community this share as closely as its own members are.
  bonus: 2, // In a small graph, a union may gain this much less than the two, since it is one community fewer.
  mostTrials: 2, // Of one community in a pass, in which it can merge only once.
  mostPasses: 8, // Each can halve the number of communities.
  clearShare: 0.25, // In a large graph, another pass pays only if this share of the unions
  clearGain: 20, // gain this much, as the pieces of a large group do.
};

/** tight/gap_communities.ts */
export const GAPS = {
  leastExcess: 0.02, // The surroundings are dense if their cohesion exceeds chance by this,
  leastShare: 0.15, // and the community hardly stands out if that is this share of its own density.
};

/** divisions/divisions.ts and divisions/choose.ts */
export const DIVISIONS = {
  finerShortfall: 0.1, // A finer rung is sound if best.gain − rung.gain ≤ this × rung.saved,
  coarserShortfall: 0.02, // and a coarser one, which may have merged groups at random, with this factor.
  lopsided: 0.8, // A rung that leaves this share of the volume in one group has hardly divided the graph.
  leastPersistence: 0.6, // With less, a rung may be a poor copy of a faint division, or show none.
  strongPersistence: 0.8, // With this much, it can be a further level, or overrule the tight fit.
  leastSaved: 0.15, // A further level that saves a smaller share of what the main one does says too little.
  mostLevels: 3, // More are hard to take in.
  apart: 1.8, // Levels whose effective numbers of groups differ by a smaller factor repeat each other.
  sameGain: 0.95, // Two partitions whose gains are this close are equally good.
  covered: 0.9, // Tight communities that cover this share of the volume leave no room for faint groups.
  leastInside: 0.5, // A division that is in doubt must keep more of the edges inside its groups.
  overlapping: 1.6, // If they gain this many times what any rung does, they overlap too much for a weak division.
  chainCovered: 0.99, // A chain says nothing of the nodes outside it, so it must cover this share.
  largestChain: 1 / 3, // Separate chains are a level only if none has this share of the volume.
};

/** divisions/anneal.ts and divisions/spectrum.ts */
export const ANNEALING = {
  mostInside: 0.9, // Where Leiden puts a larger share of the edges inside its groups, none are faint.
  plainGain: 1 / 3, // Nor are groups whose gain is this share of what they save,
  plainPersistence: 0.35, // if other rungs repeat this much of them.
  spectralSteps: 40, // Several times what groups take to show, if they are strong enough to pay.
  meltingGroups: 12, // Sets the temperature: a spurious split into this many groups dissolves (Zhang and Moore, 2014).
  finerStart: 2, // Multiplies the first resolution. Annealing only removes groups, so it starts with too many.
  hotPasses: 16, // The time that a round gives chance patterns to melt.
  mostRounds: 6, // Bounds the cost.
  leastRise: 0.008, // A round that adds less modularity has converged.
};

/** divisions/polish.ts */
export const FRAGMENTS = {
  share: 0.03, // A fragment has under this share of the volume of the group that a typical edge ends in,
  gain: 3, // and its edges gain under this many times what it takes to name its members.
};

/** divisions/borders.ts */
export const BORDERS = {
  leastShare: 0.6, // A further group needs this share of the node's weight at home, both beyond chance,
  leastGain: 1.5, // and must gain this much more than it takes to name it.
  leastWeight: 1.5, // So one edge of the usual weight never makes a further membership.
  belowHome: 0.98, // Keeps a further membership weaker than the home.
  minorMember: 0.1, // A node with this share of its group's volume stays there, so that no group is emptied.
};

/** levels/against_division.ts, levels/broad_communities.ts and levels/fine_level.ts */
export const FINE = {
  held: 0.8, // Communities with this share of a group's volume have found that group.
  matching: 0.5, // With a lower Jaccard index, a community and a group are two different things.
  broadResolution: 1 / 4, // Low, so that a sparse region stays in one broad community.
  mostHeld: 6, // A group that holds more tight communities belongs to a coarser level,
  largeGroup: 200, // and so does one of more nodes than this that holds any.
  leastLoose: 0.1, // One with a single tight community and a smaller share of loose nodes would repeat that community.
};

/** levels/embedded_cliques.ts */
export const CLIQUES = {
  leastSize: 5, // Smaller cliques are common in any dense group.
  mostOfHost: 0.8, // One with a larger share of its host's members repeats the host.
  largestHost: 300, // A search among z members takes z² steps,
  mostEach: 3, // and each further clique takes another search.
  leastSurprise: 8, // Odds of about 3,000 to 1.
  leastShare: 0.4, // Members with less of their weight in it, on average, belong mainly elsewhere.
};

/** levels/levels.ts */
export const LEVELS = {
  fewNew: 0.05, // The fine level repeats a division unless it has more new communities than this for each group,
  littleNew: 0.1, // or they have more than this share of the volume.
  twoModeCovered: 0.5, // In a two-mode graph they must cover this share. Fewer make a level of mostly broad ones.
  shortfall: 0.03, // To replace that division, its gain may be lower by this × division.saved,
  moreOverlap: 2, // and have this many times its overlapping nodes,
  chanceOverlap: 0.1, // plus this share of all nodes, which can overlap by chance alone.
  overlapGain: 1.5, // With this many times its gain, the same groups replace it however much they overlap.
};

/** With a given k: levels/levels.ts and divisions/fixed_count.ts */
export const FIXED_K = {
  coveredIfAsked: 0.5, // The best k of the fine level stand for the graph if they cover this share of the volume,
  coveredUnasked: 0.9, // or this share, if that level was not asked for.
  shareOfTight: 0.5, // k is at the fine level's scale if it is this share of the tight communities,
  aboveDivisions: 1.5, // and over this many times the groups of any division.
  sizeable: 1 / 30, // A group with a smaller share of the mean volume does not count as one of k.
  leastStep: 2, // Above the ladder, the resolution grows by at least this factor, to be quick,
  mostStep: 8, // and at most by this, so as not to overshoot.
  fallingApart: 0.9, // Under this share of the most groups so far, they are falling into single nodes.
};

/** When the main level is said to depend on the seed. */
export const SEEDS = {
  unlike: 0.55, // A rung that is less like the main one than this,
  rival: 0.75, // and has this share of its clarity, may take its place.
  repeated: 0.7, // Two runs that are less alike than this do not give the same division.
} as const;
