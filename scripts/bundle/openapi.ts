import { OUTPUT_FORMATS } from "../../tasks/output.ts";
import { allDeclarations, parameterDefault, parameterName } from "../../core/options/flags.ts";
import type { OptionDeclaration } from "../../core/options/options.ts";
import manifest from "../../deno.json" with { type: "json" };
import resultSchema from "../../docs/result.schema.json" with { type: "json" };
import { spell } from "../../core/text/message.ts";
import type { Shape, Task } from "../../tasks/task.ts";
import { TASK_NAMES, TASKS } from "../../tasks/tasks.ts";
import { asParameter } from "../../web/engine/spellings.ts";

const FILE = { type: "string", format: "binary" }, COUNT = { type: "integer" }, TEXT = { type: "string" };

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
    type: TEXT,
    title: TEXT,
    status: COUNT,
    detail: { type: "string", description: "The place, the cause and the remedy." },
    code: { ...TEXT, description: "The kind of fault, for programs." },
    option: { ...TEXT, description: "The first parameter that the detail speaks of." },
    file: TEXT,
    line: COUNT,
  },
};

/** The endpoint in OpenAPI 3.1, from the same declarations as the command's flags. */
export async function openApi(): Promise<object> {
  const { $schema: _, ...Result } = resultSchema;
  const get = (operationId: string, summary: string) => {
    const responses = { 200: { description: summary, content: json({ type: "object" }) } };
    return { get: { operationId, summary, responses } };
  };
  const routes = await Array.fromAsync(
    TASK_NAMES,
    async (name) => [`/v1/${name}`, { post: operation(name, await TASKS[name]()) }],
  );
  return {
    openapi: "3.1.0",
    info: { title: "Coterie", version: manifest.version, description: "Community detection for real networks." },
    paths: {
      ...Object.fromEntries(routes),
      "/v1/openapi.json": get("openapi", "This document"),
      "/healthz": get("health", "Whether the server is up"),
    },
    components: {
      schemas: { Result, Problem: PROBLEM },
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}

/** A task's options. One that only some methods take lists them in `x-methods`. */
export function parametersOf({ sections, files }: Task): { name: string }[] {
  return Object.entries(allDeclarations(sections)).map(([option, declaration]) => {
    const methods = sections.flatMap(({ options, methods = [] }) => option in options ? methods : []);
    return {
      name: parameterName(option, declaration),
      in: "query",
      description: spell(declaration.help, asParameter(Object.keys(files))),
      schema: { ...schemaOf(declaration), default: parameterDefault(declaration) },
      ...methods.length > 0 && { "x-methods": methods },
    };
  });
}

function operation(name: string, task: Task): object {
  const parts = Object.entries<string>(task.files);
  const formats = task.shape === "result" ? Object.values(OUTPUT_FORMATS) : [];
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
  const notes = { description: "A JSON list of what to know about the files and the result.", schema: TEXT };
  const refusal = { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } };
  return {
    operationId: name,
    summary: task.summary[0].toUpperCase() + task.summary.slice(1),
    security: [{}, { token: [] }],
    parameters: parametersOf(task),
    requestBody: { required: true, content },
    responses: {
      200: {
        description: "The same bytes as the command writes.",
        headers: { "Coterie-Notes": notes },
        content: {
          ...Object.fromEntries(formats.map(({ mediaType }) => [mediaType, { schema: TEXT }])),
          ...json(schemaOfShape(task.shape)),
        },
      },
      ...Object.fromEntries(
        Object.entries(REFUSALS).map(([status, description]) => [status, { description, content: refusal }]),
      ),
    },
  };
}

function schemaOf(declaration: OptionDeclaration): object {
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
      return TEXT;
    default:
      return { type: "array", items: TEXT };
  }
}

function schemaOfShape(shape: Shape): object {
  if (shape === "result") return { $ref: "#/components/schemas/Result" };
  if (typeof shape === "string") return { type: shape };
  if (Array.isArray(shape)) return { type: "array", items: schemaOfShape(shape[0]) };
  const fields = Object.entries(shape).map(([name, field]) => [name, schemaOfShape(field)]);
  return { type: "object", properties: Object.fromEntries(fields) };
}

function json(schema: object): object {
  return { "application/json": { schema } };
}
