import { InputError, OptionError } from "../../core/text/errors.ts";
import { printable } from "../../core/text/wording.ts";
import { type HandlerOptions, PORT_OPTION, readEnvironment, SERVER_FLAGS } from "../../web/server/settings.ts";
import type { Command } from "../command.ts";
import { systemReason, tell } from "../terminal.ts";

const LOOPBACK = /^(?:localhost|127\.[\d.]+|::1)$/;

type Options = HandlerOptions & { host?: string; port?: number };

const LOCAL = "127.0.0.1";
const host = { type: "text", placeholder: "ADDRESS", default: LOCAL, help: "0.0.0.0 lets other machines in" } as const;

/** The handler's own default is for Deploy, which has less memory than a machine of one's own. */
const MAX_MB = 16;
const maxMb = { ...SERVER_FLAGS.maxMb, default: MAX_MB } as typeof SERVER_FLAGS.maxMb;

export const SERVE: Command<Options> = {
  summary: "run the HTTP endpoint and the page",
  description:
    "Serves the page at /, on which a graph can be dropped, and the endpoint that /v1/openapi.json describes.\n" +
    "It needs --allow-net, and --allow-env to read PORT, COTERIE_TOKEN (a bearer token that jobs must bring), and\n" +
    "COTERIE_MAX_MB, COTERIE_MAX_SECONDS, COTERIE_ORIGINS and COTERIE_CLIENT_HEADER, which the flags override.",
  operands: [],
  sections: [
    { heading: "Address", options: { port: PORT_OPTION, host } },
    { heading: "The endpoint", options: { ...SERVER_FLAGS, maxMb } },
  ],
  examples: [
    ["coterie serve", "the page and the endpoint, on this machine alone"],
    ["coterie serve --port 8080 --max-mb 200 --max-seconds 600", "for larger graphs"],
  ],
  run,
};

async function run(_: string[], { host: hostname = LOCAL, ...flags }: Options): Promise<void> {
  const { port = PORT_OPTION.default, ...options } = { ...environment(hostname), ...flags };
  const { createHandler } = await import("../../web/handler.ts");
  const { listen } = await import("../../web/server/listen.ts");
  const handler = createHandler({ maxMb: MAX_MB, ...options });
  try {
    await listen(handler, hostname, port);
  } catch (error) {
    const problem = `cannot listen on port ${port} of ${printable(hostname)}`;
    if (error instanceof Deno.errors.NotCapable) {
      throw new OptionError("missing-option", `${problem}. Run it with --allow-net.`);
    }
    throw new InputError("unsuitable", `${problem}: ${systemReason(error)}. Give another --port or --host.`);
  }
  // It serves until it is stopped.
  await new Promise(() => {});
}

/** A token that cannot be read must not leave the server open to other machines. */
function environment(hostname: string): ReturnType<typeof readEnvironment> {
  try {
    return readEnvironment((variable) => Deno.env.get(variable));
  } catch (error) {
    if (!(error instanceof Deno.errors.NotCapable)) throw error;
    const problem = "Without --allow-env, COTERIE_TOKEN and the other variables are not read";
    if (!LOOPBACK.test(hostname)) {
      throw new OptionError("missing-option", `${problem}. Add it to serve other machines.`);
    }
    tell(`Note: ${problem}, so no token is asked for.\n`);
    return {};
  }
}
