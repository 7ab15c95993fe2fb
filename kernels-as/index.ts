// Every kernel takes (lo, hi, scratch, …) and handles the items lo to hi. Threads may share the items among them, unless
// its comment ends with "In order".
export { commitMoves, draftMoves, linkGroups } from "./louvain";
export { rememberEdges, swapEnds } from "./rewiring";
export { copyRows, countColumns, scatterColumns } from "./sparse_rows";
export { countTriangles } from "./triangles";

export { admitBirths, proposeBirths } from "./agm/births";
export { measureWorths, retireWorthless } from "./agm/deaths";
export { findHomes, findPartners, tryMerges } from "./agm/merges";
export { countOwnedEdges, explainEdges, listOwnedEdges, mirrorEdges, sumUnexplained, totalCommunities } from "./agm/model";
export { addPeers } from "./agm/peers";
export { trySplits } from "./agm/splits";
export { commitAttachments, commitSweep, draftAttachments, draftSweep } from "./agm/sweep";

// Constants that TypeScript needs too.
export { BACKGROUND, LEAST_MEMBERS } from "./agm/model";
export { SLAB } from "./agm/sweep";
