import { CODECS, ENGINE } from "../engine/engine.generated.ts";

/** A browser allows shared memory, and so threads, only to a page that is isolated in this way. */
const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

const FOR_GOOD = "max-age=31536000, immutable";

/** What is served as it is, by path. The policies let the page and its worker do no more than load scripts from here. */
export const ASSETS: Record<string, () => Promise<Response> | Response> = {
  "/": async () => {
    const { PAGE, SCRIPT_HASH, STYLE_HASH } = await import("../page/page.generated.ts");
    const policy = `script-src '${SCRIPT_HASH}'; style-src '${STYLE_HASH}'; worker-src 'self'; img-src data:`;
    const framing = "form-action 'none'; base-uri 'none'; frame-ancestors 'none'";
    return isolated(PAGE, "text/html", `${policy}; ${framing}`, "no-cache");
  },
  "/engine.js": () => {
    const policy = "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:";
    return isolated(ENGINE, "text/javascript", policy, FOR_GOOD);
  },
  "/codecs.js": () => isolated(CODECS, "text/javascript", "", FOR_GOOD),
  "/v1/openapi.json": async () => Response.json((await import("./openapi.generated.ts")).OPENAPI),
  "/healthz": () => Response.json({ status: "ok" }, { headers: { "cache-control": "no-store" } }),
};

function isolated(text: string, mediaType: string, policy: string, caching: string): Response {
  const headers = {
    ...ISOLATION,
    "content-type": `${mediaType}; charset=utf-8`,
    "content-security-policy": `default-src 'none'; ${policy}`,
    "cache-control": caching,
  };
  return new Response(text, { headers });
}
