// The model of docs/internals/agm.md, written as plainly as it can be, in 64-bit floats.
// A community is a Map from node to f.
import { range, sum } from "../support/graphs.ts";

export class Oracle {
  /** `links[u]` maps each neighbour to the edge's weight. */
  constructor(links) {
    this.links = links;
    this.degrees = links.map((row) => sum(row.values()));
    this.volume = sum(this.degrees);
  }

  background(u, v) {
    return 0.7 * this.degrees[u] * this.degrees[v] / this.volume;
  }

  explained(cover, u, v) {
    return sum(cover.map((f) => (f.get(u) ?? 0) * (f.get(v) ?? 0)));
  }

  rate(cover, u, v) {
    return this.background(u, v) + this.explained(cover, u, v);
  }

  /** Whether there is an edge that is not weak. */
  isStrong(u, v) {
    return this.links[u].get(v) >= Math.min(1, this.degrees[u] * this.degrees[v] / this.volume);
  }

  cost(u, size) {
    return Math.log(1 + this.volume / (this.degrees[u] * size));
  }

  /** Σ over u's edges inside `f` of w × term(p, r), where r is the rate under `others`. */
  overEdges(f, others, u, term) {
    const inner = [...this.links[u]].filter(([v]) => f.has(v));
    return sum(inner.map(([v, w]) => w * term(f.get(u) * f.get(v), this.rate(others, u, v))));
  }

  gain(f, others) {
    const nodes = [...f.keys()], total = sum(f.values());
    const gain = sum(nodes.map((u) => this.overEdges(f, others, u, (p, r) => Math.log(1 + p / r)))) / 2;
    const expected = (total ** 2 - sum([...f.values()].map((x) => x * x))) / 2;
    const inner = sum(nodes.map((u) => nodes.filter((v) => this.isStrong(u, v)).length)) / 2;
    const fresh = (u, v) => u < v ? this.background(u, v) / this.rate(others, u, v) : 0;
    const bonus = inner === f.size * (f.size - 1) / 2
      ? sum(nodes.flatMap((u) => nodes.map((v) => fresh(u, v)))) * 0.8
      : 0;
    return gain - expected - sum(nodes.map((u) => this.cost(u, f.size))) + bonus;
  }

  fit(f, others) {
    for (const _ of range(5)) {
      const old = f, total = sum(old.values()), pull = (u) => this.overEdges(old, others, u, (p, r) => p / (r + p));
      f = mapStrengths(old, (x, u) => Math.sqrt(x * pull(u) / Math.max(total - x, 1e-9)));
    }
    return f;
  }

  birth(u, cover) {
    const unexplained = [...this.links[u].keys()].filter((v) =>
      this.isStrong(u, v) && Math.max(this.background(u, v), 0.05) > this.rate(cover, u, v) - this.background(u, v)
    );
    if (unexplained.length < 2) return;
    const fitted = this.fit(new Map([u, ...unexplained].map((v) => [v, 0.5])), cover), total = sum(fitted.values());
    const gain = (v) => this.overEdges(fitted, cover, v, (p, r) => Math.log(1 + p / r));
    const f = mapStrengths(fitted, (x, v) => gain(v) > x * (total - x) ? x : 0);
    return f.size >= 3 && this.gain(f, cover) > 0 ? f : undefined;
  }

  coreOrWhole(f, others) {
    const least = 0.75 * sum([...f.values()].map((x) => x * x)) / sum(f.values());
    const core = this.fit(mapStrengths(f, (x) => x < least ? 0 : x), others);
    return this.gain(core, others) > this.gain(f, others) ? core : f;
  }

  merge(a, b, others) {
    const start = new Map([...a, ...b].map(([u]) => [u, Math.hypot(a.get(u) ?? 0, b.get(u) ?? 0)]));
    const union = this.fit(start, others);
    return { union, gain: this.gain(union, others) - this.gain(a, [...others, b]) - this.gain(b, others) + 2 };
  }

  home(u, cover) {
    const expected = cover.map((f) => f.has(u) ? f.get(u) * (sum(f.values()) - f.get(u)) : -1);
    return Math.max(...expected) < 0 ? -1 : expected.indexOf(Math.max(...expected));
  }

  /** T / √(z_a z_b) of community a with each community. With itself, only the edges count. */
  closeness(a, cover) {
    const homes = this.links.map((_, u) => this.home(u, cover));
    return cover.map((f, b) => {
      let ties = [...cover[a].keys()].filter((u) => f.has(u)).length;
      this.links.forEach((row, u) => {
        for (const [v, w] of row) {
          if (homes[u] === a && homes[v] === b) ties += 0.5 * w / Math.sqrt(this.degrees[u] * this.degrees[v]);
        }
      });
      return (a === b ? ties - f.size : ties) / Math.sqrt(cover[a].size * f.size);
    });
  }

  /** The communities that u, which is in none of `cover`, joins: a Map from community to strength. */
  choose(u, cover, forced) {
    const rates = new Map([...this.links[u].keys()].map((v) => [v, this.background(u, v)])), joined = new Map();
    const near = (c) => [...this.links[u]].filter(([v]) => cover[c].has(v)).map(([v, w]) => [v, w, cover[c].get(v)]);
    const weigh = (c) => {
      const s = sum(cover[c].values()), over = (term) => sum(near(c).map(([v, w, f]) => w * term(f, rates.get(v))));
      let x = over(() => 1) / s;
      for (const _ of range(2)) x = over((f, r) => x * f / (r + x * f)) / s;
      return { c, x, net: over((f, r) => Math.log(1 + x * f / r)) - x * s - this.cost(u, cover[c].size + 1) };
    };
    const shift = (c, x) => near(c).forEach(([v, , f]) => rates.set(v, rates.get(v) + x * f));
    const tryToJoin = (c) => {
      const { x, net } = weigh(c);
      if (net > 0) shift(c, joined.set(c, x).get(c));
    };
    const ranked = (least) =>
      range(cover.length).filter((c) => near(c).length >= least).map(weigh).sort((a, b) => b.net - a.net);
    const fallback = ranked(1)[0];
    for (const { c, net } of ranked(2)) if (net > 0 && joined.size < 64) tryToJoin(c);
    for (const [c, x] of joined.size > 1 ? [...joined] : []) {
      shift(c, -x);
      joined.delete(c);
      tryToJoin(c);
    }
    return joined.size === 0 && forced && fallback ? new Map([[fallback.c, fallback.x]]) : joined;
  }

  /**
   * The embedded cliques of a community, by turn. A clique that holds too little of its members' weight leaves a gap.
   */
  embeddedCliques(f) {
    const members = [...f.keys()], z = f.size, used = [], cliques = [], pairs = (count) => count * (count - 1) / 2;
    const linksOf = (u, among) =>
      among.filter((v) => this.isStrong(u, v) && !used.some((set) => set.includes(u) && set.includes(v))).length;
    const edges = sum(members.map((u) => linksOf(u, members))) / 2;
    while (used.length < 3) {
      let left = members;
      while (left.some((u) => linksOf(u, left) < left.length - 1)) {
        const [least] = left.toSorted((u, v) => linksOf(u, left) - linksOf(v, left) || f.get(u) - f.get(v));
        left = left.filter((u) => u !== least);
      }
      const k = left.length, density = Math.max(edges - pairs(k), 1) / (pairs(z) - pairs(k));
      const surprise = -pairs(k) * Math.log(density) - sum(range(k).map((i) => Math.log((z - i) / (i + 1))));
      if (k < 5 || k > 0.8 * z || surprise <= 8) break;
      const inner = left.map((u) => sum(left.map((v) => this.links[u].get(v) ?? 0)));
      const isHeld = sum(left.map((u, at) => inner[at] / this.degrees[u])) > 0.4 * k;
      cliques.push(
        isHeld ? new Map(left.map((u, at) => [u, inner[at] / Math.sqrt(sum(inner) * (k - 1) / k)])) : undefined,
      );
      used.push(left);
    }
    return cliques;
  }

  isGapCommunity(c, cover) {
    const members = [...cover[c].keys()], z = members.length, weight = (u, v) => this.links[u].get(v) ?? 0;
    const pairs = members.flatMap((u) => members.filter((v) => v !== u).map((v) => [u, v]));
    const outsiders = range(this.links.length).filter((x) => !cover[c].has(x));
    const overOuterEdges = (term) => sum(outsiders.flatMap((x) => members.map((u) => weight(u, x) * term(u, x))));
    const inner = sum(pairs.map(([u, v]) => weight(u, v))), outer = overOuterEdges(() => 1);
    const cohesion = overOuterEdges((u, x) => sum(members.map((v) => v === u ? 0 : weight(v, x))) / (z - 1)) / outer;
    const chance = overOuterEdges((u, x) => this.degrees[x] - weight(u, x)) / z / (this.volume - inner - outer);
    return members.filter((u) => this.home(u, cover) === c).length <= z / 2 && inner < outer &&
      !pairs.every(([u, v]) => this.isStrong(u, v)) && cohesion > chance + 0.02 &&
      cohesion > 0.15 * inner / pairs.length;
  }

  withBoundaryNodes(f) {
    const linksInto = (u) => [...this.links[u]].filter(([v]) => f.has(v)).map(([, w]) => w), members = [...f.keys()];
    const meanInner = sum(members.map((u) => sum(linksInto(u)))) / f.size,
      volume = sum(members.map((u) => this.degrees[u]));
    const boundary = range(this.links.length).filter((u) => {
      const y = sum(linksInto(u)) + 1e-9;
      return !f.has(u) && linksInto(u).length >= 2 && y >= meanInner && y >= this.degrees[u] * volume / this.volume;
    });
    return new Map([...f, ...boundary.map((u) => [u, sum(linksInto(u)) / sum(f.values())])]);
  }
}

function mapStrengths(f, change) {
  return new Map([...f].map(([u, x]) => [u, change(x, u)]).filter(([, x]) => x >= 1e-9));
}
