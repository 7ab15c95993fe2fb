/**
 * Writes the modules that hold what runs in a browser or a worker: the report's view, the engine, Spark's worker, the
 * page and the OpenAPI document. With `--check`, it fails if one is stale.
 *
 * @module
 */
import { createHash } from "node:crypto";
import { METHOD_NAMES, takesOption } from "../../algorithms/methods.ts";
import { parameterName } from "../../core/options/flags.ts";
import { FORMATS } from "../../core/readers/formats.ts";
import { READ_OPTIONS } from "../../core/readers/options.ts";
import { TASKS } from "../../tasks/tasks.ts";
import type { PageConfig } from "../../web/page/config.ts";
import { bundle, ROOT } from "./esbuild.ts";

const EXAMPLES = ["kitchen.csv", "services.csv", "market.csv", "market-traders.csv"];
const VIEW_STYLES = ["report/view/view.css", "report/view/figure.css", "report/view/time/flow.css"];

const read = (path: string) => Deno.readTextFileSync(ROOT + path);
const hashOf = (text: string) => `sha256-${createHash("sha256").update(text).digest("base64")}`;
const versioned = (name: string, text: string) =>
  `${name}?${createHash("sha256").update(text).digest("hex").slice(0, 16)}`;
const stylesOf = (...paths: string[]) => paths.map(read).join("").replace(/\s*\n\s*/g, " ");

function emit(path: string, source: string, values: Record<string, unknown>): void {
  const lines = Object.entries(values).map(([name, value]) => {
    return `export const ${name}: ${typeof value} = ${JSON.stringify(value)};\n`;
  });
  const text = `// Generated from ${source} by \`deno task bundle\`. Do not edit.\n${lines.join("")}`;
  if (!Deno.args.includes("--check")) return Deno.writeTextFileSync(ROOT + path, text);
  if (read(path) === text) return;
  console.error(`${path} is out of date. Run \`deno task bundle\` and commit it.`);
  Deno.exit(1);
}

/** Neither of these may stand in a script that is part of a page. */
function inline(script: string): string {
  if (/<\/script|<!--/i.test(script)) throw new Error("A bundle holds text that would end its element.");
  return script;
}

const view = inline(await bundle("report/view/main.tsx")), viewStyle = stylesOf(...VIEW_STYLES);
emit("report/view.generated.ts", "report/view/", {
  SCRIPT: view,
  SCRIPT_HASH: hashOf(view),
  STYLE: viewStyle,
  STYLE_HASH: hashOf(viewStyle),
});

// The page fetches the codecs from its server when it needs them. The server's own engines are told where they are.
const CODECS = await bundle("web/engine/codecs.ts"), [library] = /npm:[^"]+/.exec(read("web/engine/codecs.ts"))!;
const ENGINE = (await bundle("web/engine/main.ts", `--external=${library}`))
  .replace(`import("${library}")`, `import(globalThis.codecsUrl??"./${versioned("codecs.js", CODECS)}")`);
if (!ENGINE.includes("codecsUrl")) throw new Error(`The engine does not import ${library}.`);
emit("web/engine/engine.generated.ts", "web/engine/main.ts", { ENGINE, CODECS });

emit("cli/spark/worker.generated.ts", "cli/spark/worker.ts", { WORKER: await bundle("cli/spark/worker.ts") });

// The tasks load the view, which has to be there first.
const { openApi, parametersOf } = await import("./openapi.ts");
emit("web/server/openapi.generated.ts", "tasks/", { OPENAPI: await openApi() });

const script = inline(await bundle("web/page/main.tsx")), style = stylesOf(...VIEW_STYLES, "web/page/page.css");
const config: PageConfig = {
  // A browser may keep this URL for good, and so starts a new engine after a cancel even if it is offline.
  engineUrl: versioned("engine.js", ENGINE),
  sections: (await TASKS.detect()).sections,
  reading: parametersOf(await TASKS.info()).map(({ name }) => name),
  graphOptions: Object.entries(READ_OPTIONS).map(([option, declaration]) => parameterName(option, declaration)),
  formatOptions: Object.fromEntries(Object.entries(FORMATS).map(([format, { takes }]) => [format, takes])),
  attributeMethods: METHOD_NAMES.filter((method) => takesOption(method, "attributes")),
  examples: Object.fromEntries(EXAMPLES.map((name) => [name, read(`examples/${name}`)])),
};
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Coterie: find the communities in a network</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<body>
<noscript>This page needs JavaScript, as it does all its work in your browser.</noscript>
<script type="application/json" id="config">${JSON.stringify(config).replaceAll("<", "\\u003c")}</script>
<script type="module">${script}</script>
</body>
</html>
`;
emit("web/page/page.generated.ts", "web/page/", { PAGE, SCRIPT_HASH: hashOf(script), STYLE_HASH: hashOf(style) });
