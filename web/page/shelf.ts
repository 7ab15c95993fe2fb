// The results that the page has made or opened. The browser keeps them, so that they outlast a reload.
import { createStore, del, set, values } from "npm:idb-keyval@6.3.0";
import { useEffect, useState } from "../../report/view/preact.ts";
import type { Inputs } from "./draft.ts";

export interface KeptResult {
  /** What the address calls it. */
  key: string;
  /** The name of the file that it is of. */
  name: string;
  /** When it was made or opened, in milliseconds. */
  time: number;
  report: Blob;
  /** The address of the engine that wrote the report, which differs with each release. */
  engineUrl: string;
  inputs: Inputs;
  /** Whether it was opened from a file, and not fitted here. */
  wasOpened: boolean;
  /** Set if the browser had no room for it, or allows no storage. It then lasts only as long as the tab. */
  isUnsaved?: true;
}

export interface Shelf {
  /** Newest first. Absent until they are loaded. */
  results?: KeptResult[];
  add(result: KeptResult): Promise<void>;
  remove(key: string): Promise<void>;
}

const STORE = createStore("coterie", "results");

export function useShelf(): Shelf {
  const [results, setResults] = useState<KeptResult[]>();
  const include = (added: KeptResult[]) => setResults((all = []) => [...all, ...added].sort((a, b) => b.time - a.time));
  useEffect(() => void attempt(() => values<KeptResult>(STORE)).then((stored) => include(stored ?? [])), []);
  return {
    results,
    async add(result) {
      const stored = await attempt(async () => {
        const { inputs } = result;
        const [graph, attributes, like] = await Promise.all([inputs.graph, inputs.attributes, inputs.like].map(copyOf));
        const own = { ...result, inputs: { ...inputs, graph, attributes, like } };
        await set(own.key, own, STORE);
        return own;
      });
      include([stored ?? { ...result, isUnsaved: true }]);
    },
    async remove(key) {
      await attempt(() => del(key, STORE));
      setResults((all) => all?.filter((result) => result.key !== key));
    },
  };
}

/** A chosen file is only a pointer to the disk, which fails once the file changes. */
async function copyOf(file?: File): Promise<File | undefined> {
  return file && (await attempt(async () => new File([await file.arrayBuffer()], file.name)) ?? file);
}

async function attempt<Value>(work: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}
