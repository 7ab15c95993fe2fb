import { createHash } from "node:crypto";
import { readAttributes, readCover, readGraph } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { assertReads } from "../support/reading.ts";

const noise = (seed) => Buffer.concat(range(40).map((at) => createHash("sha256").update(`${seed} ${at}`).digest()));
const startingWith = (signature) => Buffer.concat([Buffer.from(signature, "latin1"), noise(0)]);

Deno.test("a binary file is called what it is, whatever the encoding that is tried", async () => {
  const files = [
    [startingWith("\x89PNG\r\n\x1a\n"), "a PNG image, not a graph or a table"],
    [startingWith("\xff\xd8\xff\xe0"), "a JPEG image"],
    ["%PDF-1.4\n1 0 obj\n2 0 obj\n", "a PDF document"],
    [startingWith("SQLite format 3\0"), "an SQLite database"],
    [startingWith("\xd0\xcf\x11\xe0"), "such as .xls, or a workbook with a password. Save it as .xlsx"],
    [new Uint8Array(Uint16Array.from(range(500)).buffer), "a binary file"],
    [new Uint8Array(100), "a binary file"],
    ...range(30).map((seed) => [noise(seed), "a binary file"]),
  ];
  for (const [file, text] of files) {
    for (const read of [readGraph, readAttributes, readCover]) {
      for (const encoding of [undefined, "latin1", "utf-16le"]) {
        const { code, option, message } = await read(file, { encoding }).catch((error) => error);
        assert.deepEqual([code, option, message?.includes(text)], ["wrong-file", undefined, true], message);
      }
    }
  }
});

Deno.test("the advice on UTF-16 without a mark works", async () => {
  const little = Buffer.from("東京,大阪\nrue,été\n", "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16()]) {
    const { phrase } = await readGraph(bytes).catch((error) => error);
    await assertReads(bytes, [["東京", "大阪"], ["rue", "été"]], {
      encoding: phrase.find((part) => part.option).value,
    });
  }
});

Deno.test("a table whose first name is like a signature is read", async () => {
  for (const name of ["PAR1", "PARE", "BMW", "GIF89a", "RIFF", "ID3", "MZ", "PK"]) {
    await assertReads(`${name} b\nb c\n`, [[name, "b"], ["b", "c"]]);
  }
});
