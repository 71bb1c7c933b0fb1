import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { Finding, Location, Severity } from "../../core/findings/finding";
import type { Analysis } from "../analysis";
import { findingsOf } from "../result";
import { explanationLink } from "./explanations";
import { rangeOf } from "./navigation";

const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

/** Underlines a file's findings, for as long as its text is the one that they were found in. */
export function showDiagnostics(analysis: Analysis, collection: vscode.DiagnosticCollection): vscode.Disposable {
  let shown: Finding[] = [];
  const listener = analysis.onDidChange(() => {
    const findings = analysis.textIsUnchanged && analysis.latest ? findingsOf(analysis.latest) : [];
    // Most changes of a control leave the findings as they are, and the editor need not draw them again.
    if (isDeepStrictEqual(findings, shown)) return;
    shown = findings;
    collection.set(analysis.uri, findings.flatMap(diagnosticsOf));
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
