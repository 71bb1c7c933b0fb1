import * as vscode from "vscode";
import type { Finding } from "../../core/findings/finding";
import type { Analysis } from "../analysis";
import type { FixPlace } from "../commands/apply-fix";
import { isSame } from "../files/uris";
import { findingsOf } from "../result";
import { diagnosticsOf } from "./diagnostics";

/** Offers the current findings' fixes from the light bulb. */
export function offerQuickFixes(analysis: Analysis): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    provideCodeActions(document, range) {
      const result = analysis.current;
      if (!result || !isSame(document.uri, analysis.uri)) return [];
      return findingsOf(result).flatMap((finding, index) =>
        actionsFor(finding, range, analysis.uri, { revision: result.revision, finding: index }),
      );
    },
  };
  const metadata = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] };
  return vscode.languages.registerCodeActionsProvider({ scheme: analysis.uri.scheme }, provider, metadata);
}

function actionsFor(
  finding: Finding,
  range: vscode.Range,
  uri: vscode.Uri,
  place: Omit<FixPlace, "fix">,
): vscode.CodeAction[] {
  const diagnostics = diagnosticsOf(finding).filter((diagnostic) => diagnostic.range.intersection(range));
  if (diagnostics.length === 0) return [];
  const preferred = finding.fixes.find((fix) => fix.safe);
  return finding.fixes.map((fix, index) => {
    const action = new vscode.CodeAction(fix.title.replaceAll("`", "'"), vscode.CodeActionKind.QuickFix);
    action.diagnostics = diagnostics;
    action.isPreferred = fix === preferred;
    action.command = { title: fix.title, command: "theta.applyFix", arguments: [uri, { ...place, fix: index }] };
    return action;
  });
}
