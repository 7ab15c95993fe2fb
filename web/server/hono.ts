export type { MiddlewareHandler } from "npm:hono@5.0.8";
export { cors } from "npm:hono@5.0.8/cors";
export { Hono } from "npm:hono@5.0.8/tiny";
export { timingSafeEqual } from "npm:hono@5.0.8/utils/buffer";
