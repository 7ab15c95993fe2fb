/** An option as OpenAPI describes it, with the headings that it stands under in the command's help. */
export interface Parameter {
  name: string;
  in: "query";
  description: string;
  schema: {
    type: "integer" | "number" | "string" | "boolean" | "array";
    enum?: string[];
    minimum?: number;
    maximum?: number;
    items?: object;
    default?: string | number | boolean;
  };
  "x-sections": string[];
}
