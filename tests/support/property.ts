import * as fc from "npm:fast-check@5.0.1";

export { fc };

/** Checks a property on generated cases, the same ones on every run. */
export function forAll(arbitrary, check, numRuns = 40) {
  return fc.assert(fc.asyncProperty(arbitrary, async (value) => void await check(value)), {
    seed: 2027,
    numRuns,
    endOnFailure: true,
  });
}
