// The script of a report.
import { ATLAS_ID, parseAtlas } from "../atlas.ts";
import { Explorer } from "./explorer.tsx";
import { type JSX, render } from "./preact.ts";
import { useTheme } from "./theme.tsx";

const atlas = parseAtlas(document.getElementById(ATLAS_ID)!.textContent!);

function Report(): JSX.Element {
  const [theme, themeButton] = useTheme();
  return <Explorer atlas={atlas} theme={theme}>{themeButton}</Explorer>;
}

render(<Report />, document.body.appendChild(document.createElement("main")));
