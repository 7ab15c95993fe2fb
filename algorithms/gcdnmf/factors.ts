import { Dense, rowsCosting } from "../../core/wasm/dense.ts";
import { FAINTEST, type Ratio } from "../../core/wasm/kernels.generated.ts";
import type { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { type DataShape, matrixBytes, type Observations } from "../shared/blocks/observations.ts";

export function factorBytes(shape: DataShape, k: number): number {
  return 16 * shape.nodes + matrixBytes(shape, k, { byNode: shape.isDirected ? 5 : 4, byFeature: 2, square: 8 });
}

/**
 * The non-negative factors of GCDNMF, and the multiplicative updates that lower its loss,
 * |A − U S U'|² + α |X − V H'|² + β |S − V'V|².
 */
export class Factors {
  readonly s: Dense;
  readonly v: Dense;
  readonly h: Dense;
  /** These products are always current: A U and, if directed, A'U; X'V; G = U'U; and G S. */
  readonly #au: Dense[];
  readonly #xv: Dense;
  readonly #g: Dense;
  readonly #gs: Dense;
  /** Also current: G, U'A U, K = V'V and H'H, in 64 bits and by rows. */
  readonly #uu: Float64Array;
  readonly #uau: Float64Array;
  readonly #vv: Float64Array;
  readonly #hh: Float64Array;
  readonly #spare: Dense;
  readonly #squares: Dense[];
  readonly #constant: number;

  /** α and β are 0 without attributes. */
  constructor(readonly data: Observations, readonly u: Dense, readonly alpha: number, readonly beta: number) {
    const { machine, nodes, features, links, sides, attributes } = data, k = u.columns;
    this.s = new Dense(machine, k, k);
    this.v = new Dense(machine, attributes ? nodes : 0, k);
    this.h = new Dense(machine, features, k);
    this.#au = (sides.length > 0 ? sides : [links]).map(() => u.alike());
    this.#xv = this.h.alike();
    [this.#g, this.#gs, ...this.#squares] = Array.from({ length: 5 }, () => this.s.alike());
    [this.#uu, this.#uau, this.#vv, this.#hh] = Array.from({ length: 4 }, () => new Float64Array(k * k));
    this.#spare = u.alike();
    this.#constant = sumOfSquares(sides[0] ?? links) + (attributes ? alpha * sumOfSquares(attributes) : 0);
  }

  /** Brings the products up to date with factors that were set from outside. */
  async prepare(): Promise<void> {
    await this.#followU();
    if (!this.data.attributes) return;
    await this.#followV();
    await this.h.cross(this.h, true, this.#hh);
  }

  /** The update: U, S, V and H in turn. */
  async update(): Promise<void> {
    await this.#updateU();
    await this.#updateS();
    if (!this.data.attributes) return;
    await this.#updateV();
    await this.#updateH();
  }

  /** The loss, expanded so that nothing is n × n. */
  async loss(): Promise<number> {
    const { s, alpha, beta } = this, [gsg] = this.#squares, uau = this.#uau, vv = this.#vv, hh = this.#hh;
    await gsg.setProduct(this.#gs, this.#g);
    let loss = this.#constant - 2 * alpha * await this.h.dot(this.#xv);
    for (let r = 0, at = 0; r < s.rows; r++) {
      for (let c = 0; c < s.rows; c++, at++) {
        loss += s.at(r, c) * (gsg.at(r, c) - 2 * uau[at]) + alpha * vv[at] * hh[at] + beta * (s.at(r, c) - vv[at]) ** 2;
      }
    }
    // Rounding can take a perfect fit below zero.
    return Math.max(0, loss);
  }

  /** U ← U .* ((A U S' + A'U S) / (U (S G S' + S' G S)))^¼ */
  async #updateU(): Promise<void> {
    const { u, s } = this, [right, sg, losing] = this.#squares, [au, atu] = this.#au;
    right.fill((r, c) => s.at(c, r));
    await sg.setProduct(s, this.#g);
    await losing.setProduct(sg, right);
    await losing.setProduct(right, this.#gs, true);
    if (atu) await this.#spare.setProduct(atu, s);
    else right.fill((r, c) => s.at(r, c) + s.at(c, r));
    await multiply(u, { weight: atu ? 1 : 0, given: atu ? this.#spare : au, left: au, right, losing, isDamped: true });
    await this.#followU();
  }

  /** S ← S .* (U'A U + β K) / (G S G + β S) */
  async #updateS(): Promise<void> {
    const { s, beta } = this, [gsg] = this.#squares, k = s.rows, uau = this.#uau, vv = this.#vv;
    await gsg.setProduct(this.#gs, this.#g);
    s.fill((r, c) => {
      const old = s.at(r, c);
      return Math.max(FAINTEST, old * (uau[r * k + c] + beta * vv[r * k + c]) / (gsg.at(r, c) + beta * old + 1e-12));
    });
    await this.#gs.setProduct(this.#g, s);
  }

  /** V ← V .* ((α X H + β V (S + S')) / (V (α H'H + 2β K)))^¼ */
  async #updateV(): Promise<void> {
    const { v, h, s, alpha, beta } = this, [right, losing] = this.#squares, k = s.rows;
    await this.#spare.setProduct(this.data.attributes!, h);
    right.fill((r, c) => beta * (s.at(r, c) + s.at(c, r)));
    losing.fill((r, c) => alpha * this.#hh[r * k + c] + 2 * beta * this.#vv[r * k + c]);
    await multiply(v, { weight: alpha, given: this.#spare, left: v, right, losing, isDamped: true });
    await this.#followV();
  }

  /** H ← H .* (X'V) / (H K) */
  async #updateH(): Promise<void> {
    const { h } = this, losing = this.#squares[0].set(this.#vv);
    await multiply(h, { weight: 1, given: this.#xv, left: h, right: losing, losing, isDamped: false });
    await h.cross(h, true, this.#hh);
  }

  async #followU(): Promise<void> {
    const { u, data: { sides, links } } = this;
    for (const [side, product] of this.#au.entries()) await product.setProduct(sides[side] ?? links, u);
    await u.cross(this.#au[0], this.#au.length === 1, this.#uau);
    await this.#gs.setProduct(this.#g.set(await u.cross(u, true, this.#uu)), this.s);
  }

  async #followV(): Promise<void> {
    await this.v.cross(this.v, true, this.#vv);
    await this.#xv.setTransposedProduct(this.data.attributes!, this.v);
  }
}

function multiply(factor: Dense, ratio: Ratio): Promise<void> {
  const { machine, rows, stride } = factor;
  return machine.parallel("updateFactor", rowsCosting(rows, rows * stride * (16 + 2 * stride)), factor, ratio);
}

function sumOfSquares({ valued, values, capacity }: SparseRows): number {
  return valued ? values.reduce((sum, value) => sum + value * value, 0) : capacity;
}
