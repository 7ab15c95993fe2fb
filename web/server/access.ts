import { cors, type MiddlewareHandler, timingSafeEqual } from "./hono.ts";
import { Problem } from "./problem.ts";

/**
 * Lets pages of these origins call the endpoint. A browser sends some requests of other pages without asking, so those
 * are refused, and cost no work.
 */
export function allowOrigins(origins: string[] = []): MiddlewareHandler {
  const share = cors({
    origin: origins.includes("*") ? "*" : origins,
    allowMethods: ["GET", "POST"],
    allowHeaders: ["authorization", "content-type", "content-encoding"],
    exposeHeaders: ["coterie-notes", "retry-after"],
    maxAge: 3600,
  });
  return (context, next) => {
    const origin = context.req.header("origin");
    if (origin === undefined || URL.parse(origin)?.host === new URL(context.req.url).host) return next();
    if (origins.includes("*") || origins.includes(origin)) return share(context, next);
    throw new Problem(403, "Pages of this origin may not call the endpoint. Its owner can list it in COTERIE_ORIGINS.");
  };
}

export function requireToken(token?: string): MiddlewareHandler {
  return async (context, next) => {
    const given = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1] ?? "";
    if (token === undefined || await timingSafeEqual(token, given)) return await next();
    const detail = "The token is missing or wrong. Send it in the header Authorization, after the word Bearer.";
    throw new Problem(401, detail, { "www-authenticate": "Bearer" });
  };
}
