import type { Failure } from "../engine/protocol.ts";

const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  408: "Request Timeout",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  422: "Unprocessable Content",
  500: "Internal Server Error",
  503: "Service Unavailable",
} as const;

export const ELSEWHERE = "The page at / and the coterie command have higher limits than this server.";

/** A refusal, which is answered as a problem document of RFC 9457. */
export class Problem extends Error {
  constructor(
    readonly status: keyof typeof TITLES,
    detail: string,
    readonly headers: Record<string, string> = {},
    readonly fields: Omit<Failure, "kind" | "message"> = {},
  ) {
    super(detail);
  }

  static of({ kind, message, ...fields }: Failure): Problem {
    if (kind === "internal") {
      return new Problem(500, `Internal error: ${message} Please report it, if you can with the file.`);
    }
    if (kind === "cancelled") return new Problem(408, "The request was given up before its job had ended.");
    const status = ({ usage: 400, input: 422, size: 413, work: 422 } as const)[kind];
    return new Problem(status, kind === "size" || kind === "work" ? `${message} ${ELSEWHERE}` : message, {}, fields);
  }

  static unavailable(reason: string, retrySeconds: number): Problem {
    return new Problem(503, `${reason} Try again in a moment.`, { "retry-after": `${retrySeconds}` });
  }

  response(): Response {
    const { status, message: detail, fields } = this;
    const headers = { ...this.headers, "content-type": "application/problem+json" };
    return Response.json(
      { type: "about:blank", title: TITLES[status], status, detail, ...fields },
      { status, headers },
    );
  }
}
