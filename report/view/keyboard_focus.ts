/**
 * When the element that has the keyboard's focus is removed or disabled, a browser drops the focus to the start of the
 * document. This passes it on instead: within the nearest part that is still there, to the picture or what is marked
 * `data-home`, or else to the first control.
 */
export function keepFocusIn(root: HTMLElement): void {
  /** The focused element and all that it was in, innermost first. */
  let path: HTMLElement[] = [];
  root.addEventListener("focusin", (event) => path = event.composedPath().filter((one) => one instanceof HTMLElement));
  new MutationObserver(() => {
    const [last] = path;
    if (!last || (last.isConnected && !last.matches(":disabled"))) return;
    const find = (selector: string, parts: HTMLElement[]) => {
      return parts.values().map((part) => part.querySelector<HTMLElement>(selector)).find(Boolean);
    };
    const left = path.filter(({ isConnected }) => isConnected);
    const heir = find(":is([data-home], .frame):not(:disabled)", left) ?? find(":enabled", left);
    heir?.focus({ preventScroll: true });
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
