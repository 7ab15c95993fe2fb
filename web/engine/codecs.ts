// Parquet's rarer codecs, as a bundle of their own that the engine loads only for a file that needs one.
export * from "npm:hyparquet-compressors@1.1.6";
