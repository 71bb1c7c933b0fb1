import type * as vscode from "vscode";
import type { Inspection } from "../../core/report/views";
import type { Analysis } from "../analysis";
import { logUnexpected } from "../log";

/** What lies at a position, or null when the current result has nothing to say. It never troubles the user. */
export async function inspect(
  analysis: Analysis,
  { line, character }: vscode.Position,
  signal: AbortSignal,
): Promise<Inspection | null> {
  const result = analysis.current;
  if (!result) return null;
  try {
    const found = await analysis.ask(result, { kind: "inspect", line: line + 1, column: character + 1 }, { signal });
    return analysis.resultAt(result.revision) ? found : null;
  } catch (error) {
    logUnexpected(error);
    return null;
  }
}
