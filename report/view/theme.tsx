import { currentAddress, revise, useAddress } from "./address.ts";
import { type JSX, useLayoutEffect, useState } from "./preact.ts";

/** The colours of a picture. Those of the page around it are in view.css. */
export interface Theme {
  paper: string;
  ink: string;
  /** For edges between communities, and for nodes in none. */
  neutral: string;
  /** One for each of the layout's `COLOURS`. Neighbours in the list differ in lightness as well as in hue. */
  palette: string[];
}

const LIGHT: Theme = {
  paper: "#ffffff",
  ink: "#1c2330",
  neutral: "#8a93a3",
  palette: "#2f6fbd #ee9a1a #1b9e82 #d6483f #8b5fc7 #5fbdec #e87fb4 #86591f #9bb830 #23406e #a82a6c #d9c23a".split(" "),
};
const DARK: Theme = {
  paper: "#12161d",
  ink: "#e6e9ef",
  neutral: "#7b8598",
  palette: "#4d8fe0 #f5a833 #2fbf9f #ee655c #a47de0 #8fd6f7 #f29cc7 #b58445 #aecb45 #6570b8 #cc4a8e #ecd95c".split(" "),
};

/** The theme that the address names, or else the system's. */
export function useTheme(): Theme {
  const [system] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  // It is read only once, as reading `matches` just after a change can keep Chromium from announcing that.
  const [isSystemDark, setSystemDark] = useState(() => system.matches), { theme } = useAddress();
  useLayoutEffect(() => {
    system.onchange = () => setSystemDark(system.matches);
    return () => system.onchange = null;
  }, []);
  return theme === "dark" || (theme !== "light" && isSystemDark) ? DARK : LIGHT;
}

/** Gives the document its theme, and switches to the other. */
export function ThemeButton(): JSX.Element {
  const isDark = useTheme() === DARK;
  useLayoutEffect(() => void (document.documentElement.style.colorScheme = isDark ? "dark" : "light"), [isDark]);
  const toggle = () => revise({ ...currentAddress(), theme: isDark ? "light" : "dark" });
  return <button type="button" onClick={toggle}>{isDark ? "Light" : "Dark"} theme</button>;
}
