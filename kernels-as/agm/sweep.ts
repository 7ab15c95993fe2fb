import { Blocks, MOST_CACHED } from "../network";
import { Scratch } from "../scratch";
import { Ints } from "../vector";
import { Card, Cards } from "./cards";
import { Choice } from "./choice";
import { Model } from "./model";

/** Changes of S are summed as whole multiples of this, so that the order of the threads does not matter. */
const QUANTUM: f64 = 1.0 / 68719476736;

@inline
function shift(choice: Choice, card: Card, sign: i32): void {
  const communities = card.communities, strengths = card.strengths;
  for (let i = 0, length = card.length; i < length; i++) {
    choice.totalShifts[communities[i]] += <f32>sign * strengths[i];
    choice.sizeShifts[communities[i]] += sign;
  }
}

/** Moves a block's shifts of the communities on this card to those of the wave. */
@inline
function postShifts(choice: Choice, cards: Cards, card: Card): void {
  for (let i = 0, length = card.length; i < length; i++) {
    const community = card.communities[i], total = choice.totalShifts[community], size = choice.sizeShifts[community];
    if (!(reinterpret<i32>(total) | size)) continue;
    atomic.add<i64>(cards.shifts.address(2 * community), <i64>(total / QUANTUM));
    if (size) atomic.add<i64>(cards.shifts.address(2 * community + 1), size);
    choice.totalShifts[community] = 0;
    choice.sizeShifts[community] = 0;
  }
}

/** Reads the cards of these nodes' neighbours, so that the waits for memory overlap. */
function readAhead(model: Model, cards: Cards, start: i32, end: i32, scratch: Scratch): void {
  const links = model.network.links, others = links.indicesOf(start), count = links.ends[end - 1] - links.starts[start];
  const places = cards.places, pool = cards.pool.indices;
  let bits = 0;
  for (let i = 0; i < count; i++) bits ^= places[others[i]];
  for (let i = 0; i < count; i++) bits ^= pool[places[others[i]]];
  scratch.sink = bits;
}

/** Each node of these blocks forgets its memberships and drafts new ones. */
export function draftSweep(lo: i32, hi: i32, scratch: Scratch, model: Model, cards: Cards, blocks: Blocks): void {
  const choice = Choice.of(model, cards, scratch), places = cards.places, drafts = cards.drafts;
  // A block claims room in the pool a slab at a time. Its first claim also has room for the cards that it had.
  const largest = Card.words(model.mostMemberships), slab = 2 * largest;
  for (let block = lo; block < hi; block++) {
    const start = choice.blockStart = blocks.starts[block], end = choice.blockEnd = blocks.ends[block];
    let cursor = 0, slabEnd = 0, wanted = slab;
    for (let node = start; node < end; node++) {
      drafts[node] = places[node];
      wanted += Card.words(cards.at(places[node]).length);
    }
    if (model.owned.count > MOST_CACHED) readAhead(model, cards, start, end, scratch);
    for (let turn = start; turn < end; turn++) {
      if (slabEnd - cursor < largest) {
        cursor = cards.pool.claim(wanted);
        slabEnd = cursor + wanted;
        wanted = slab;
        if (cursor < 0) break;
      }
      const node = blocks.order[turn];
      shift(choice, cards.at(places[node]), -1);
      const count = choice.choose(node, false);
      cards.write(cursor, model.scales[node], choice.chosen, choice.chosenStrengths, count);
      shift(choice, cards.at(cursor), 1);
      drafts[node] = cursor;
      cursor += Card.words(count);
    }
    for (let node = start; node < end; node++) {
      postShifts(choice, cards, cards.at(places[node]));
      postShifts(choice, cards, cards.at(drafts[node]));
    }
  }
}

/** Each of these loose nodes drafts a forced choice, all against the same memberships. */
export function draftAttachments(lo: i32, hi: i32, scratch: Scratch, model: Model, cards: Cards, nodes: Ints): void {
  const choice = Choice.of(model, cards, scratch);
  for (let i = lo; i < hi; i++) {
    const node = nodes[i], count = choice.choose(node, true), place = cards.pool.claim(Card.words(count));
    if (place < 0) continue;
    cards.write(place, model.scales[node], choice.chosen, choice.chosenStrengths, count);
    cards.drafts[node] = place;
  }
}

/** Gives the nodes of these blocks their drafted cards. */
export function commitSweep(lo: i32, hi: i32, scratch: Scratch, cards: Cards, blocks: Blocks): void {
  const places = cards.places, drafts = cards.drafts;
  for (let block = lo; block < hi; block++) {
    for (let node = blocks.starts[block], end = blocks.ends[block]; node < end; node++) places[node] = drafts[node];
  }
}

/** Adds the wave's shifts to S and z of these communities. */
export function commitShifts(lo: i32, hi: i32, scratch: Scratch, cards: Cards): void {
  const totals = cards.totals, sizes = cards.sizes, shifts = cards.shifts;
  for (let community = lo; community < hi; community++) {
    if (!v128.any_true(shifts.lanes(2 * community))) continue;
    totals[community] += <f64>shifts[2 * community] * QUANTUM;
    sizes[community] += <i32>shifts[2 * community + 1];
    shifts.setLanes(2 * community, i64x2.splat(0));
  }
}

/** Gives these loose nodes their drafted cards, and updates S and z. In order. */
export function commitAttachments(lo: i32, hi: i32, scratch: Scratch, cards: Cards, nodes: Ints): void {
  for (let i = lo; i < hi; i++) {
    const place = cards.drafts[nodes[i]], card = cards.at(place);
    cards.places[nodes[i]] = place;
    for (let at = 0; at < card.length; at++) {
      cards.totals[card.communities[at]] += card.strengths[at];
      cards.sizes[card.communities[at]] += 1;
    }
  }
}
