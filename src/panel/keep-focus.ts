// Many controls remove themselves: a chip, a fix, Cancel. The browser would then send the keyboard back to the top.

const TAB_STOPS = ':is(button, input, select, textarea, [tabindex]):not(:disabled, [tabindex="-1"])';

/** Passes the focus of a control that is removed to the next one, or else the one before. Returns how to stop. */
export function keepFocus(): () => void {
  let focused: { element: Element; heirs: HTMLElement[] } | null = null;

  const onFocusIn = ({ target }: FocusEvent): void => {
    if (target instanceof Element) focused = { element: target, heirs: heirsOf(target) };
  };

  const onFocusOut = (): void => {
    const leaving = focused;
    // Removal fires this too, just before the element goes.
    queueMicrotask(() => {
      if (focused === leaving && leaving?.element.isConnected) focused = null;
    });
  };

  const observer = new MutationObserver(() => {
    if (!focused || focused.element.isConnected) return;
    const heir = focused.heirs.find(({ isConnected }) => isConnected);
    focused = null;
    if (document.hasFocus()) heir?.focus({ preventScroll: true });
  });

  observer.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("focusin", onFocusIn);
  document.addEventListener("focusout", onFocusOut);
  return () => {
    observer.disconnect();
    document.removeEventListener("focusin", onFocusIn);
    document.removeEventListener("focusout", onFocusOut);
  };
}

function heirsOf(element: Element): HTMLElement[] {
  const stops = [...document.querySelectorAll<HTMLElement>(TAB_STOPS)];
  const lying = (side: number): HTMLElement[] => stops.filter((stop) => element.compareDocumentPosition(stop) & side);
  return [...lying(Node.DOCUMENT_POSITION_FOLLOWING), ...lying(Node.DOCUMENT_POSITION_PRECEDING).reverse()];
}
