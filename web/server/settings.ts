import { flagName, readFlags } from "../../core/options/flags.ts";
import { LIMITS, MB } from "../../core/options/limits.ts";
import { type Declarations, settleOptions } from "../../core/options/options.ts";
import { OptionError, spellError } from "../../core/text/errors.ts";
import { quoted } from "../../core/text/wording.ts";
import type { Allowance } from "../engine/protocol.ts";

/**
 * The options of `createHandler`. The defaults are safe on the public internet, within 768 MB.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createHandler, type HandlerOptions } from "@coterie/coterie/handler";
 *
 * const options: HandlerOptions = { token: "sesame", maxMb: 4 };
 * using handler = createHandler(options);
 * assert.equal((await handler(new Request("http://localhost/v1/info", { method: "POST" }))).status, 401);
 * ```
 */
export interface HandlerOptions {
  /** A bearer token that every job must bring. */
  token?: string;
  /** The origins, such as `https://example.org`, whose pages may call the endpoint; or `*` for all. None by default. */
  origins?: string[];
  /** The largest body, before and after inflation. 8 by default. The other limits on size go with it. */
  maxMb?: number;
  /** The longest that a job may run. 30 by default. */
  maxSeconds?: number;
  /**
   * A header, such as `X-Forwarded-For`, that a proxy of your own ends with the client's address. By default no header
   * is believed, and a client is known by the address of its connection.
   */
  clientHeader?: string;
}

export type ServerSettings = HandlerOptions & Required<Pick<HandlerOptions, "maxMb" | "maxSeconds">>;

/** The token has no flag, since a command line can be seen by others. */
export const SERVER_FLAGS: Declarations<Omit<HandlerOptions, "token">> = {
  maxMb: { type: "number", min: 0.01, max: 1024, default: 8, help: "the largest body, in MB" },
  maxSeconds: { type: "number", min: 0.1, max: 86_400, default: 30, help: "the longest job, in seconds" },
  origins: { type: "names", help: "the origins whose pages may call the endpoint, or *" },
  clientHeader: { type: "text", placeholder: "NAME", help: "the header in which your proxy names the client" },
};

const OPTIONS: Declarations<HandlerOptions> = { ...SERVER_FLAGS, token: { type: "text", placeholder: "", help: "" } };

export const PORT_OPTION = {
  type: "integer",
  min: 0,
  max: 65_535,
  default: 8000,
  help: "the port, or 0 for any",
} as const;

/** A job that needs no more than a body of this size does, and no longer than this, never waits for a large one. */
const SMALL = { megabytes: 1, seconds: 3 };

export function settleServer(options: HandlerOptions): ServerSettings {
  const settled = settleOptions(OPTIONS, options) as ServerSettings;
  if (settled.token && !/^[!-~]+$/.test(settled.token)) {
    throw new OptionError("bad-option", "The token must be of ASCII letters, digits and signs, without spaces.");
  }
  if (settled.clientHeader && !/^[\w-]+$/.test(settled.clientHeader)) {
    const problem = `${quoted(settled.clientHeader)} is no header's name.`;
    throw new OptionError("bad-option", `${problem} Give one such as X-Forwarded-For.`);
  }
  const origins = settled.origins?.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean).map((given) => {
    const origin = given === "*" ? given : URL.parse(given)?.origin ?? "null";
    if (origin !== "null" && !/.\*/.test(origin)) return origin;
    throw new OptionError(
      "bad-option",
      `${quoted(given)} is no origin. Write each in full, as in https://example.org.`,
    );
  });
  return { ...settled, origins };
}

/** The options that `COTERIE_TOKEN`, `COTERIE_MAX_MB` and their like set, and the `PORT`. */
export function readEnvironment(get: (variable: string) => string | undefined): HandlerOptions & { port?: number } {
  const declarations = { ...OPTIONS, port: PORT_OPTION };
  const variableOf = (option: string) =>
    option === "port" ? "PORT" : `COTERIE_${flagName(option).toUpperCase().replaceAll("-", "_")}`;
  const flags = Object.keys(declarations).map((option) => {
    return { name: flagName(option), rawName: option, value: get(variableOf(option))?.trim() };
  });
  try {
    return readFlags(declarations, flags.filter(({ value }) => value), "");
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    throw new OptionError(error.code, spellError(error, ({ option }) => variableOf(option)));
  }
}

/**
 * What a job may use on this server, or as a small job there. The ratios keep a large job under some 25 times the
 * largest body.
 */
export function allowanceOf({ maxMb, maxSeconds }: ServerSettings, size: "small" | "large"): Allowance {
  const megabytes = size === "small" ? Math.min(maxMb, SMALL.megabytes) : maxMb;
  const scaled = (ratio: number, most: number) =>
    Math.min(Math.ceil(ratio * Math.max(megabytes, SMALL.megabytes)), most);
  return {
    limits: {
      bytes: Math.floor(megabytes * MB),
      nodes: scaled(25_000, LIMITS.nodes),
      edges: scaled(125_000, LIMITS.edges),
      values: scaled(80_000, LIMITS.values),
    },
    maxMemory: 20 + scaled(10, 4076),
    // This is 230 MB under what the manual says to allow, since a job grows between collections.
    processBytes: (200 + 30 * maxMb) * MB,
    answerBytes: scaled(3 * MB, Infinity),
    // Each thread is a worker, with a heap of its own.
    threads: Math.min(navigator.hardwareConcurrency, maxMb < 16 ? 2 : 4),
    seconds: size === "small" ? Math.min(maxSeconds, SMALL.seconds) : maxSeconds,
  };
}
