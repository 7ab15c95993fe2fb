// The entry point for Deno Deploy. docs/http.md lists what it reads from the environment.
import { OptionError } from "../core/errors.ts";
import { createHandler } from "./handler.ts";
import { PORT_OPTION, readEnvironment } from "./server/settings.ts";

try {
  const { port = PORT_OPTION.default, ...options } = readEnvironment((variable) => Deno.env.get(variable));
  Deno.serve({ port }, createHandler(options));
} catch (error) {
  if (!(error instanceof OptionError)) throw error;
  console.error(`coterie: ${error.message}`);
  Deno.exit(2);
}
