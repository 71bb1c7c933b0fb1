import { COLORS, type Color } from "./plot";

/** The stylesheet's chart colours, resolved, since a canvas cannot read variables. */
export interface Theme {
  colors: Record<Color, string>;
  text: string;
  ink: string;
  grid: string;
  background: string;
  font: string;
}

export function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(`--chart-${name}`).trim();
  return {
    colors: Object.fromEntries(COLORS.map((color) => [color, read(color)])) as Theme["colors"],
    text: read("text"),
    ink: style.color,
    grid: read("grid"),
    background: read("background"),
    font: style.fontFamily,
  };
}

/** VS Code applies a theme by rewriting the root's variables and the body's class. Returns how to stop watching. */
export function watchTheme(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ["style"] });
  observer.observe(document.body, { attributeFilter: ["class"] });
  return () => observer.disconnect();
}
