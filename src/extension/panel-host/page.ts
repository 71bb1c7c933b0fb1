import * as vscode from "vscode";

export const PANEL_TYPE = "theta.panel";

/** An empty tab beside the active one, which keeps the focus. */
export function createView(): vscode.WebviewPanel {
  const placement = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  return vscode.window.createWebviewPanel(PANEL_TYPE, "Theta", placement, { retainContextWhenHidden: true });
}

/** Loads the panel's page. It may run its one script and use its one style sheet, and can reach nothing else. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const file = (path: string): vscode.Uri => vscode.Uri.joinPath(extensionUri, path);
  const nonce = crypto.randomUUID();
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [file("dist")] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Theta</title>
    <link rel="stylesheet" href="${webview.asWebviewUri(file("dist/panel.css"))}">
    <script defer nonce="${nonce}" src="${webview.asWebviewUri(file("dist/panel.js"))}"></script>
  </head>
  <body><div id="root"></div></body>
</html>`;
}
