import { OUTPUT_FORMATS } from "../../tasks/output.ts";
import { allDeclarations, flagName } from "../../core/options/flags.ts";
import type { OptionDeclaration } from "../../core/options/options.ts";
import manifest from "../../deno.json" with { type: "json" };
import resultSchema from "../../docs/result.schema.json" with { type: "json" };
import type { TaskName } from "../../web/engine/protocol.ts";
import { type Route, ROUTES } from "../../web/engine/routes.ts";
import type { Parameter } from "../../web/page/parameter.ts";

const FILE = { type: "string", format: "binary" }, COUNT = { type: "integer" }, SCORE = { type: "number" };
const SCORES = Object.fromEntries(
  ["f1", "nmiLfk", "nmiMax", "ami", "acc", "nmi", "pairwiseF1", "modularity"].map((name) => [name, SCORE]),
);

const REFUSALS = {
  400: "An option or a part of the body is wrong.",
  401: "The server has a token, and it is missing or wrong.",
  403: "The request comes from a page of an origin that is not allowed.",
  408: "The body came too slowly.",
  413: "The body, the graph or the answer is over a limit.",
  415: "The body is compressed, but not with gzip.",
  422: "A file cannot be used as it is, or the job is too much work.",
  503: "The server is busy. Retry-After says for how many seconds to wait.",
};

const PROBLEM = {
  type: "object",
  description: "A problem document of RFC 9457.",
  required: ["type", "title", "status", "detail"],
  properties: {
    type: { type: "string" },
    title: { type: "string" },
    status: COUNT,
    detail: { type: "string", description: "The place, the cause and the remedy, as the command gives them." },
    file: { type: "string" },
    line: COUNT,
  },
};

const ANSWERS: Record<TaskName, object> = {
  detect: {
    ...Object.fromEntries(
      Object.values(OUTPUT_FORMATS).map(({ mediaType }) => [mediaType, { schema: { type: "string" } }]),
    ),
    ...json({ $ref: "#/components/schemas/Result" }),
  },
  info: json({
    type: "object",
    required: ["nodes", "edges"],
    properties: {
      nodes: COUNT,
      edges: COUNT,
      components: COUNT,
      reading: { type: "object" },
      attributes: { type: "object" },
    },
  }),
  evaluate: json({
    type: "object",
    properties: {
      ...SCORES,
      levels: {
        type: "array",
        items: { type: "object", required: ["level"], properties: { level: COUNT, ...SCORES } },
      },
    },
  }),
};

/** The endpoint in OpenAPI 3.1, from the same declarations as the command's flags. */
export function openApi(): object {
  const { $schema: _, ...Result } = resultSchema;
  const get = (operationId: string, summary: string) => {
    return {
      get: { operationId, summary, responses: { 200: { description: summary, content: json({ type: "object" }) } } },
    };
  };
  return {
    openapi: "3.1.0",
    info: { title: "Coterie", version: manifest.version, description: "Community detection for real networks." },
    paths: {
      ...Object.fromEntries(
        Object.entries(ROUTES).map(([task, route]) => [`/v1/${task}`, { post: operation(task as TaskName, route) }]),
      ),
      "/v1/openapi.json": get("openapi", "This document"),
      "/healthz": get("health", "Whether the server is up"),
    },
    components: {
      schemas: { Result, Problem: PROBLEM },
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}

/** A route's options. A flag that is on by default is named as on the command line, by what turns it off. */
export function parametersOf({ sections }: Route): Parameter[] {
  return Object.entries(allDeclarations(sections)).map(([option, declaration]) => {
    const headings = Object.keys(sections).filter((heading) => option in sections[heading]);
    const isNegated = declaration.type === "flag" && declaration.default === true;
    const isOff = isNegated || "offUnlessGiven" in declaration;
    return {
      name: `${isNegated ? "no-" : ""}${flagName(option)}`,
      in: "query",
      description: declaration.help,
      schema: {
        ...schemaOf(declaration),
        default: option === "format" ? "json" : isOff ? false : declaration.default,
      },
      "x-sections": headings,
    };
  });
}

function operation(task: TaskName, route: Route): object {
  const parts = Object.entries(route.parts);
  const holding = (schema: object) => ({
    schema: {
      type: "object",
      required: [parts[0][0]],
      properties: Object.fromEntries(parts.map(([name, description]) => [name, { ...schema, description }])),
    },
  });
  const content = {
    "application/octet-stream": { schema: { ...FILE, description: parts[0][1] } },
    "multipart/form-data": holding(FILE),
    ...json({
      description: "Each part as a file's text or as JSON; or the first part alone, as JSON.",
      anyOf: [holding({ type: ["string", "object", "array"] }).schema, { type: ["object", "array"] }],
    }),
  };
  const notes = {
    description: "A JSON list of what to know about the files and the result.",
    schema: { type: "string" },
  };
  const refusal = { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } };
  return {
    operationId: task,
    summary: route.summary,
    security: [{}, { token: [] }],
    parameters: parametersOf(route),
    requestBody: { required: true, content },
    responses: {
      200: {
        description: "The same bytes as the command writes.",
        headers: { "Coterie-Notes": notes },
        content: ANSWERS[task],
      },
      ...Object.fromEntries(
        Object.entries(REFUSALS).map(([status, description]) => [status, { description, content: refusal }]),
      ),
    },
  };
}

function schemaOf(declaration: OptionDeclaration): Parameter["schema"] & { anyOf?: object[] } {
  switch (declaration.type) {
    case "integer":
    case "number":
      return { type: declaration.type, minimum: declaration.min, maximum: declaration.max };
    case "choice": {
      const named = { enum: [...declaration.choices] };
      return { type: "string", ...declaration.orNumber ? { anyOf: [named, { pattern: "^[1-9][0-9]*$" }] } : named };
    }
    case "flag":
      return { type: "boolean" };
    case "text":
      return { type: "string" };
    default:
      return { type: "array", items: { type: "string" } };
  }
}

function json(schema: object): object {
  return { "application/json": { schema } };
}
