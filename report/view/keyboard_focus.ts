/**
 * When the element that has the keyboard's focus is removed or disabled, a browser drops the focus to the start of the
 * document. This passes it on instead, within the nearest part that is still there: to the picture, or to the last
 * control that is marked `data-home`.
 */
export function keepFocusIn(root: HTMLElement): void {
  /** The focused element and all that it was in, innermost first. */
  let path: HTMLElement[] = [];
  root.addEventListener("focusin", (event) => path = event.composedPath().filter((one) => one instanceof HTMLElement));
  new MutationObserver(() => {
    const [last] = path;
    if (!last || (last.isConnected && !last.matches(":disabled"))) return;
    const heirs = path.values().filter(({ isConnected }) => isConnected).map((part) => {
      return [...part.querySelectorAll<HTMLElement>(":is(.frame, [data-home]):not(:disabled)")].at(-1);
    });
    heirs.find(Boolean)?.focus({ preventScroll: true });
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
