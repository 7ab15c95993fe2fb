import { Details } from "./details.tsx";
import { type JSX, useLayoutEffect, useRef } from "./preact.ts";
import { spellTarget } from "./route.ts";
import { useView } from "./view_state.ts";

/** The details of what is picked or else opened, which come into sight when that changes. */
export function Inspector(): JSX.Element {
  const { picked, stops, data: { ids }, hierarchy, leave } = useView(), box = useRef<HTMLDivElement>(null);
  const target = picked ?? stops.at(-1)!.opened, key = spellTarget(target, { ids, hierarchy });
  const isFirst = useRef(true);
  // After a choice by a button, the keyboard goes on from here. It stays in the picture, the search and the switch.
  useLayoutEffect(() => {
    const active = document.activeElement;
    if (isFirst.current) return void (isFirst.current = false);
    if (!target || active?.matches(".frame, .levels input")) return;
    if (!active?.matches(".search input")) box.current!.focus({ preventScroll: true });
    box.current!.scrollIntoView({ block: "nearest" });
    // A narrow screen has no room for both, and these two are asked for to be seen.
    if ("inside" in target || "search" in target) {
      document.querySelector(".stage")!.scrollIntoView({ block: "nearest" });
    }
  }, [key]);
  return (
    <div ref={box} class="picked" tabIndex={-1} aria-live="polite">
      {target && (
        <div class="inspector" key={key}>
          <button type="button" class="close" aria-label="Clear the selection" onClick={leave}>×</button>
          <Details target={target} />
        </div>
      )}
    </div>
  );
}
