import { afterAll, afterEach, beforeAll, expect, inject } from "vitest";
import { Editor, type EditorOptions } from "../../scripts/editor/driver";

/** Opens one editor for the enclosing suite and hands it to `receive`. A failed test leaves a picture in .cache/. */
export function useEditor(options: Omit<EditorOptions, "vsix">, receive: (editor: Editor) => void) {
  let editor: Editor;
  beforeAll(async () => {
    editor = await Editor.open({ vsix: inject("vsix"), ...options });
    receive(editor);
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") await editor.screenshot(`.cache/failures/${task.name.replace(/\W+/g, "-")}.png`);
  });
  afterAll(() => editor?.close());
}

/** A panel's parts, by the names that its user sees. */
export function partsOf(editor) {
  const { panel } = editor;
  const quiet = () => expect.poll(() => panel.locator('[aria-busy="true"]').count()).toBe(0);
  return {
    find: (selector, hasText = undefined) => panel.locator(selector, { hasText }),
    box: (label) => panel.getByLabel(label, { exact: true }),
    button: (name) => panel.getByRole("button", { name, exact: true }),
    chart: (title) => panel.getByRole("img", { name: new RegExp(`^${title}`) }),
    estimates: () => panel.locator("table.coefficients td.estimate").allInnerTexts(),
    quiet,
    async open(name) {
      await panel.getByRole("tab", { name }).click();
      await quiet();
    },
  };
}

/** Whether a canvas holds more than a flat colour. */
export function isPainted(canvas) {
  return canvas.evaluate((element) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    return new Set(new Uint32Array(data.buffer)).size > 2;
  });
}
