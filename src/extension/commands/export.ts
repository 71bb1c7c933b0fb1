import * as vscode from "vscode";
import { quote } from "../../core/format";
import { EXPORT_FORMATS } from "../../core/report/protocol";
import type { ExportFormat } from "../../core/report/queries";
import type { Analysis } from "../analysis";
import { showOutput } from "../files/outputs";
import { nameOf, siblingOf } from "../files/uris";
import { saveAs } from "../files/write";
import { inform } from "../notify";
import { withProgress } from "../progress";
import { requireModel } from "../result";

/** Code and Markdown open as new documents, ready to copy. The HTML report is of use only as a file. */
export async function exportModel(analysis: Analysis, format?: ExportFormat): Promise<void> {
  format ??= (await vscode.window.showQuickPick(EXPORT_FORMATS, { title: "Export" }))?.format;
  if (!format) return;
  const result = requireModel(await analysis.settled());
  const query = { kind: "export", format, title: nameOf(analysis.uri) } as const;
  const text = await withProgress(analysis, (onProgress) => analysis.ask(result, query, { onProgress }));
  if (format !== "html") return showOutput(text, format, analysis.uri);

  const saved = await saveAs(Buffer.from(text), siblingOf(analysis.uri, ".html"), { HTML: ["html"] });
  if (!saved) return;
  const isLocal = saved.scheme === "file" && !vscode.env.remoteName;
  inform(`Saved ${quote(nameOf(saved))}.`, isLocal ? { "Open in Browser": () => vscode.env.openExternal(saved) } : {});
}
