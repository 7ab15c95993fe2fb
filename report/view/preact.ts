/// <reference lib="dom" />
export { type ComponentChildren, type Context, createContext, type JSX, render } from "npm:preact@11.3.1";
export { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "npm:preact@11.3.1/hooks";
