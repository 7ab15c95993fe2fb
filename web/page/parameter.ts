/** An option as OpenAPI describes it, with the headings that it stands under in the command's help. */
export interface Parameter {
  name: string;
  in: "query";
  description: string;
  schema: {
    type: "integer" | "number" | "string" | "boolean" | "array";
    enum?: string[];
    /** For an option that takes a name or a number. */
    anyOf?: { enum?: string[]; pattern?: string }[];
    minimum?: number;
    maximum?: number;
    items?: object;
    default?: string | number | boolean;
  };
  "x-sections": string[];
}
