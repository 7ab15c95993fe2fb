import { aboutFile } from "../core/text/errors.ts";
import type { Options, Sections } from "../core/options/flags.ts";
import { READ_OPTIONS } from "../core/readers/options.ts";
import type { Result } from "../core/result/result.ts";
import type { RunOptions } from "../core/options/run.ts";
import { AGM_OPTIONS } from "../algorithms/agm/options.ts";
import { chosenMethod, detect, METHOD_OPTION } from "../algorithms/detect.ts";
import type { MethodName } from "../algorithms/methods.ts";
import { ATTRIBUTES_HEADING, hasAttributes, type InputFiles, type Inputs, readInputs, TABLE_FLAGS } from "./inputs.ts";
import { methodOptions, methodSections } from "./method_options.ts";
import { FORMAT_FLAGS, type Formatting } from "./output.ts";
import { READING_HEADING } from "./task.ts";

const K_OPTION = {
  ...AGM_OPTIONS.k,
  help: "one level of at most N communities; with block-model and gcdnmf, exactly N (default: chosen)",
};

export const DETECT_SECTIONS: Sections = {
  "Output": FORMAT_FLAGS,
  [ATTRIBUTES_HEADING]: TABLE_FLAGS,
  ...methodSections(METHOD_OPTION, K_OPTION),
  [READING_HEADING]: READ_OPTIONS,
};

/** The steps of `detect`, whose options are checked before anything is read. */
export class Detection {
  readonly method: MethodName;
  /** Those of the options that go to the method. */
  readonly fitting: Options;

  constructor(readonly files: InputFiles, readonly options: Options) {
    const given = hasAttributes(files, options) ? { ...options, attributes: true } : options;
    this.method = chosenMethod(given);
    this.fitting = methodOptions(given);
  }

  async read(formatting: Formatting): Promise<Inputs> {
    const inputs = await readInputs(this.files, this.options, formatting.holdsProperties);
    await aboutFile(this.files.graph.name, () => formatting.check(inputs.graph));
    return inputs;
  }

  fit({ graph, attributes }: Inputs, run: RunOptions): Promise<Result> {
    return aboutFile(this.files.graph.name, () => detect(graph, { ...this.fitting, attributes, ...run }));
  }
}
