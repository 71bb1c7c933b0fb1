import * as vscode from "vscode";
import type { Finding, Location, Severity } from "../../core/findings/finding";
import type { Analysis } from "../analysis";
import { findingsOf, type Result } from "../result";
import { explanationLink } from "./explanations";
import { rangeOf } from "./navigation";

const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

/** Underlines a file's findings, for as long as its text is the one that they were found in. */
export function showDiagnostics(analysis: Analysis, collection: vscode.DiagnosticCollection): vscode.Disposable {
  let shown: Result | undefined;
  const listener = analysis.onDidChange(() => {
    const result = analysis.textIsUnchanged ? analysis.latest : undefined;
    if (result === shown) return;
    shown = result;
    collection.set(analysis.uri, result && findingsOf(result).flatMap(diagnosticsOf));
  });
  return vscode.Disposable.from(listener, { dispose: () => collection.delete(analysis.uri) });
}

/** One for each of a finding's places. */
export function diagnosticsOf(finding: Finding): vscode.Diagnostic[] {
  return [finding, ...finding.alsoAt].map((place: Location) => {
    const diagnostic = new vscode.Diagnostic(rangeOf(place), finding.message, SEVERITIES[finding.severity]);
    diagnostic.source = "Theta";
    diagnostic.code = { value: finding.code, target: explanationLink(finding.code) };
    return diagnostic;
  });
}
