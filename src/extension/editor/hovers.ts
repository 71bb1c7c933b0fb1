import * as vscode from "vscode";
import type { Analysis } from "../analysis";
import { isSame } from "../files/uris";
import { hoverText } from "./hover-text";
import { inspect } from "./inspect";

/** Shows a column's summary on its header, and a row's prediction on the row. */
export function offerHovers(analysis: Analysis): vscode.Disposable {
  const provider: vscode.HoverProvider = {
    async provideHover(document, position, token) {
      if (!isSame(document.uri, analysis.uri)) return undefined;
      const wanted = new AbortController();
      token.onCancellationRequested(() => wanted.abort());
      const found = await inspect(analysis, position, wanted.signal);
      const fit = analysis.current?.fit;
      if (!found || !fit) return undefined;
      return new vscode.Hover(
        new vscode.MarkdownString(hoverText(found, "report" in fit ? fit.report.target.name : null)),
      );
    },
  };
  return vscode.languages.registerHoverProvider({ scheme: analysis.uri.scheme }, provider);
}
