// Each rule's explanation, read offline from the page of findings that ships with the extension.
import { posix } from "node:path";
import * as vscode from "vscode";
import { FINDING_CODES, type FindingCode } from "../../core/findings/finding";

const SCHEME = "theta-rule";

export function provideExplanations(extensionUri: vscode.Uri): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent(uri: vscode.Uri): Promise<string | undefined> {
      const page = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extensionUri, "docs/findings.md"));
      const sections = new TextDecoder().decode(page).split(/^(?=## )/m);
      const code = posix.basename(uri.path, ".md");
      return sections.find((section) => codeOf(section) === code);
    },
  });
}

/** A section's heading is its rule's code. */
function codeOf(section: string): string | undefined {
  return /[a-z-]+/.exec(section)?.[0];
}

export async function explain(code?: string): Promise<void> {
  code ??= await vscode.window.showQuickPick(FINDING_CODES, { title: "Explain a Finding" });
  if (!code) return;
  await vscode.commands.executeCommand(
    "markdown.showPreview",
    vscode.Uri.from({ scheme: SCHEME, path: `/${code}.md` }),
  );
}

export function explanationLink(code: FindingCode): vscode.Uri {
  return vscode.Uri.from({ scheme: "command", path: "theta.explain", query: JSON.stringify([code]) });
}
