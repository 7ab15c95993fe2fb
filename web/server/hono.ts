export type { MiddlewareHandler } from "npm:hono@5.0.9";
export { compress } from "npm:hono@5.0.9/compress";
export { cors } from "npm:hono@5.0.9/cors";
export { Hono } from "npm:hono@5.0.9/tiny";
export { timingSafeEqual } from "npm:hono@5.0.9/utils/buffer";
export { expandIPv6 } from "npm:hono@5.0.9/utils/ipaddr";
