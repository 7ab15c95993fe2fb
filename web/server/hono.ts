export type { MiddlewareHandler } from "npm:hono@5.0.10";
export { compress } from "npm:hono@5.0.10/compress";
export { cors } from "npm:hono@5.0.10/cors";
export { Hono } from "npm:hono@5.0.10/tiny";
export { timingSafeEqual } from "npm:hono@5.0.10/utils/buffer";
export { expandIPv6 } from "npm:hono@5.0.10/utils/ipaddr";
