/// <reference lib="dom" />
export { type ComponentChildren, type JSX, render } from "npm:preact@11.3.0";
export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "npm:preact@11.3.0/hooks";
