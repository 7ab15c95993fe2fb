// The entry point for Deno Deploy. docs/reference/endpoint.md lists what it reads from the environment.
import { OptionError } from "../core/text/errors.ts";
import { createHandler } from "./handler.ts";
import { listen } from "./server/listen.ts";
import { PORT_OPTION, readEnvironment } from "./server/settings.ts";

try {
  const { port = PORT_OPTION.default, ...options } = readEnvironment((variable) => Deno.env.get(variable));
  await listen(createHandler(options), "0.0.0.0", port, Deno.env.has("DENO_DEPLOY"));
} catch (error) {
  if (!(error instanceof OptionError)) throw error;
  console.error(`coterie: ${error.message}`);
  Deno.exit(2);
}
