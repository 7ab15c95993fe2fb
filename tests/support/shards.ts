import { readBatch } from "../../algorithms/agm/sharded/batches.ts";
import { listRows } from "../../algorithms/agm/sharded/cover.ts";
import { sendBatch } from "../../algorithms/agm/sharded/intake.ts";
import { pack, unpack } from "../../algorithms/agm/sharded/messages.ts";
import { Shard } from "../../algorithms/agm/sharded/shard.ts";
import { fittingSteps, INTAKE, LASTING } from "../../algorithms/agm/sharded/steps.ts";
import { Random } from "../../core/collections/random.ts";

/** Does in memory what Spark does, and delivers the messages in an order that `shuffle` seeds. */
export async function fitInShards(edges, { shuffle = 0, batchRows = 5000, ...given }) {
  const settings = {
    seed: 0,
    tightOnly: false,
    threads: 1,
    maxMemory: 4096,
    shardSize: Math.ceil(edges.length / given.shards),
    ...given,
  };
  const random = new Random(shuffle), largest = {};
  let mail = [];
  const post = (to, { tag, from, body }) => mail.push({ to, tag, from, bytes: pack(body) });
  const deliver = async (messages, name, run) => {
    for (const [to, own] of Map.groupBy(random.shuffle(messages), ({ to }) => to)) {
      largest[name] = Math.max(largest[name] ?? 0, own.reduce((sum, { bytes }) => sum + bytes.length, 0));
      await run(new Shard(to, settings, own.map(({ tag, from, bytes }) => ({ tag, from, body: unpack(bytes) })), post));
    }
  };

  const tuples = random.shuffle(edges.map((edge) => JSON.stringify(edge.map(String))));
  for (let at = 0; at < tuples.length; at += batchRows) {
    sendBatch(new Shard(random.seed(), settings, [], post), await readBatch(tuples.slice(at, at + batchRows), {}));
  }
  for (const { name, takes, run } of [...INTAKE, ...fittingSteps(settings)]) {
    const taken = mail.filter(({ tag }) => takes.includes(tag));
    mail = mail.filter(({ tag }) => !takes.includes(tag) || LASTING.includes(tag));
    await deliver(taken, name, run);
  }
  const rows = [], counts = {};
  await deliver(mail, "listing", (shard) => {
    for (const [name, count] of listRows(shard, (row) => rows.push(row)).flatMap(Object.entries)) {
      counts[name] = (counts[name] ?? 0) + count;
    }
  });
  const groups = Map.groupBy(rows.filter(([, community]) => community), ([, community]) => community);
  return {
    rows: rows.sort(),
    counts,
    largest,
    communities: [...groups.values()].map((rows) => rows.map(([node]) => node)),
  };
}
