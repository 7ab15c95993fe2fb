// Every kernel takes (lo, hi, scratch, …) and handles the items lo to hi. Threads may share the items among them,
// unless its comment ends with "In order".
export { linkMemberships, rateSets } from "./affiliations";
export { beginMoves, commitMoves, draftMoves, refineGroups, wakeNeighbours } from "./leiden";
export { cutBlocks, sumDegrees, sumNeighbours } from "./network";
export { countMembers, findGroupsOfParts, linkGroups, listMembers, numberGroups, sumOuterWeights } from "./partition";
export { countOwnedEdges, listOwnedEdges, mirrorEdges } from "./ownership";
export { addParts, blendRows, crossParts, dotParts, drawUniform, findLargest, multiplyDense } from "./dense_products";
export { multiplySparse, multiplyTransposed } from "./sparse_products";
export { fillStrips, multiplyStrips } from "./strips";
export { rememberEdges, swapEnds } from "./rewiring";
export {
  copyRows, countColumns, layOutRows, listRowsBetween, markColumns, measureRows, scatterColumns,
} from "./sparse_rows";

export { admitBirths, proposeBirths } from "./agm/births";
export { collectCards, dealCards } from "./agm/cards";
export { cutToCores } from "./agm/cores";
export { placeInGroups } from "./agm/borders";
export { peelCliques } from "./agm/embedded_cliques";
export { measureGains, removeUnprofitable } from "./agm/deaths";
export { compareDivisions } from "./agm/likeness";
export { meetGroups } from "./agm/meetings";
export { findHomes, findPartners, tryMerges } from "./agm/merges";
export { explainEdges, scaleBackground, sumBackground, sumUnexplained } from "./agm/model";
export { sumMembers, totalCommunities, weighMembers } from "./agm/sums";
export { addBoundaryNodes } from "./agm/boundary_nodes";
export { findGaps } from "./agm/gaps";
export { commitAttachments, commitShifts, commitSweep, draftAttachments, draftSweep } from "./agm/sweep";

export { sumAgreements } from "./block_model/agreement";
export { assignCentres, moveCentres, normaliseRows, seedCentres } from "./block_model/k_means";
export { moveMemberships, sumConfidences } from "./block_model/memberships";
export { addMidwayGains, addNormalEvidence, standardiseRows } from "./block_model/normals";
export { addAttributeEvidence, shrinkProfiles } from "./block_model/profiles";

export { countCliques } from "./cliques/counting";
export { drawCliques, startChains, weighGrowths } from "./cliques/sampling";

export { applyPulls, pullDiscriminator, pullGenerator, rewardSamples, tallySamples } from "./community_gan/gradients";
export { measureConductances } from "./community_gan/neighbourhoods";
export { explainMembers, nominateCommunities } from "./community_gan/newcomers";
export { sumInnerStrengths } from "./community_gan/steps";
export { generateSets } from "./community_gan/walks";

export { updateFactor } from "./gcdnmf/updates";

export { proposeLinks } from "./prediction/candidates";
export { describePairs } from "./prediction/features";

// Constants that TypeScript needs too.
export { HOLDS_SEVERAL } from "./agm/meetings";
export { STRIP_HEIGHT } from "./strips";
export { LARGEST_MOTIF } from "./affiliations";
export { UNIT } from "./community_gan/gradients";
export { FAINTEST } from "./gcdnmf/updates";
export { EVIDENCE } from "./prediction/features";
