// How things leave the browser.
import { inPieces } from "../../core/writers/pieces.ts";

/** A file's endings, what a browser adds to a second download of it, and what `fileNameFor` itself is given. */
const SUFFIXES = /(?:-communities)?(?: ?\(\d+\))?(?:\.[a-z][a-z\d]{0,7})?(?:\.gz)?$/i;

/** What downloads are named after: a title, or else the name of a file without its endings. */
export function fileNameFor(title: string | undefined, file: string): string {
  const name = (title ?? file.replace(SUFFIXES, "")).replace(/[^\p{L}\p{M}\p{N}_.]+/gu, "-");
  return [...name].slice(0, 60).join("").replace(/^[-.]+|[-.]+$/g, "") || "graph";
}

export function blobOf(texts: Iterable<string>, type: string): Blob {
  return new Blob([...inPieces(texts)], { type });
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether the text got to the clipboard. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that is served over plain HTTP has only the older way.
    document.oncopy = (event) => {
      event.preventDefault();
      event.clipboardData!.setData("text/plain", text);
    };
    const isCopied = document.execCommand("copy");
    document.oncopy = null;
    return isCopied;
  }
}
