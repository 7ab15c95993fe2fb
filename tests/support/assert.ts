import assert from "node:assert/strict";

export { assert };

/** Numbers, or nested arrays of them, agree to within what 32-bit floats allow. */
export function assertClose(actual, expected, tolerance = 1e-3) {
  if (typeof expected === "number") {
    const isClose = Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected));
    return assert.ok(isClose, `${actual} is not close to ${expected}`);
  }
  assert.equal(actual.length, expected.length, `${JSON.stringify(actual)} is not like ${JSON.stringify(expected)}`);
  for (let i = 0; i < expected.length; i++) assertClose(actual[i], expected[i], tolerance);
}

/** The work is refused with an error of this type, whose message holds each of the texts. */
export async function assertRefused(work, type, ...texts) {
  await assert.rejects(async () => await work(), (error) => {
    assert.ok(error instanceof type, `${error}`);
    for (const text of texts) assert.ok(error.message.includes(text), `"${error.message}" lacks "${text}"`);
    return true;
  });
}
