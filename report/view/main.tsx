// The script of a report.
import { DATA_ID, parseData } from "../report_data.ts";
import { keepFocusIn } from "./keyboard_focus.ts";
import { render } from "./preact.ts";
import { fileNameFor } from "./saving.ts";
import { Viewer } from "./viewer.tsx";

const data = parseData(document.getElementById(DATA_ID)!.textContent!);
const root = document.body.appendChild(document.createElement("main"));

/** A report may not read its own file, so it is written out again without what this script has added. */
function ownText(): string {
  const copy = document.documentElement.cloneNode(true) as HTMLElement;
  copy.querySelector("main")!.remove();
  copy.removeAttribute("style");
  return `<!doctype html>\n${copy.outerHTML}`;
}

/** Unlike `decodeURIComponent`, this takes a name that is not in UTF-8. */
function ownFileName(): string {
  return new URLSearchParams(`name=${location.pathname.split("/").at(-1)!.replace(/[+&]/g, "-")}`).get("name")!;
}

keepFocusIn(root);
render(
  <Viewer data={data} title={data.title} fileName={fileNameFor(data.title, ownFileName())} report={ownText} />,
  root,
);
