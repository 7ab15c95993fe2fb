// The script of a report.
import { DATA_ID, parseData } from "../report_data.ts";
import { Explorer } from "./explorer.tsx";
import { type JSX, render } from "./preact.ts";
import { useTheme } from "./theme.tsx";

const data = parseData(document.getElementById(DATA_ID)!.textContent!);

function Report(): JSX.Element {
  const [theme, themeButton] = useTheme();
  return <Explorer data={data} theme={theme}>{themeButton}</Explorer>;
}

render(<Report />, document.body.appendChild(document.createElement("main")));
