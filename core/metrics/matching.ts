import FlatQueue from "npm:flatqueue@3.1.0";

/** A column that a row can be matched to, and the weight of that match. */
export interface Offer {
  column: number;
  weight: number;
}

/**
 * The weight of the heaviest matching of rows to columns, by shortest augmenting paths. Libraries for this take a full
 * matrix, which two partitions of 10,000 communities each would fill with 10⁸ zeros; this looks at the offers alone.
 */
export function heaviestMatching(rows: Offer[][], columnCount: number): number {
  // Each row also has a column of its own, of weight 0, which stands for staying unmatched.
  const offers = rows.map((row, at) => [...row, { column: columnCount + at, weight: 0 }]);
  const size = columnCount + rows.length;
  const prices = new Float64Array(size), holders = new Int32Array(size).fill(-1), held: Offer[] = [];
  const distances = new Float64Array(size).fill(Infinity), bids: { row: number; offer: Offer }[] = new Array(size);
  const queue = new FlatQueue<number>();

  for (let first = 0; first < rows.length; first++) {
    const reached: number[] = [], settled = new Set<number>();
    let column = -1;
    for (let row = first, base = 0; row >= 0; row = holders[column]) {
      if (row !== first) base = distances[column] + held[row].weight - prices[column];
      for (const offer of offers[row]) {
        const distance = base + prices[offer.column] - offer.weight;
        if (distance >= distances[offer.column]) continue;
        reached.push(offer.column);
        distances[offer.column] = distance;
        bids[offer.column] = { row, offer };
        // Weights are whole, so the half only puts free columns first among equals, which ends a search early.
        queue.push(offer.column, distance + (holders[offer.column] < 0 ? 0 : 0.5));
      }
      do column = queue.pop()!; while (settled.has(column));
      settled.add(column);
    }
    for (const other of settled) prices[other] += distances[column] - distances[other];
    for (let row = -1; row !== first;) {
      const { offer } = bids[column];
      row = bids[column].row;
      holders[column] = row;
      [column, held[row]] = [held[row]?.column, offer];
    }
    for (const other of reached) distances[other] = Infinity;
    queue.clear();
  }
  return held.reduce((sum, { weight }) => sum + weight, 0);
}
