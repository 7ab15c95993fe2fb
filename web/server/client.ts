import { expandIPv6 } from "./hono.ts";

/** Equal for the requests that count as one client's. */
export type Client = string | symbol;

/**
 * What `Deno.serve` tells of a request's connection. On Deploy, the address is the client's and not the proxy's.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Connection, createHandler } from "@coterie/coterie/handler";
 *
 * using handler = createHandler();
 * const connection: Connection = { remoteAddr: { transport: "tcp", hostname: "127.0.0.1", port: 50000 } };
 * assert.equal((await handler(new Request("http://localhost/v1/openapi.json"), connection)).status, 200);
 * ```
 */
export interface Connection {
  /** The other end. A Unix socket has no `hostname`. */
  remoteAddr?: { transport?: string; hostname?: string };
}

/**
 * Who sent a request: the address of its connection, or else the last one in `header`, since a proxy adds its entry
 * after any that the client wrote. A request of unknown address is a client of its own.
 */
export function clientOf(request: Request, connection?: Connection, header?: string): Client {
  const forwarded = header && request.headers.get(header)?.split(",").at(-1)?.trim();
  const address = forwarded || connection?.remoteAddr?.hostname;
  return address ? networkOf(address) : Symbol();
}

/** An address without its port. Of IPv6 only the first 64 bits count, as a machine may choose the others. */
function networkOf(address: string): string {
  const ipv4 = /^(?:\[?::ffff:)?(\d+\.\d+\.\d+\.\d+)/i.exec(address)?.[1];
  if (ipv4) return ipv4;
  const ipv6 = URL.parse(`http://${address.startsWith("[") ? address : `[${address}]`}`)?.hostname.slice(1, -1);
  return ipv6 ? expandIPv6(ipv6).split(":", 4).join(":") : address;
}
