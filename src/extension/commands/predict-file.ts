import * as vscode from "vscode";
import type { Finding } from "../../core/findings/finding";
import { formatCount, quote } from "../../core/format";
import type { Analysis } from "../analysis";
import { diagnosticsOf } from "../editor/diagnostics";
import { showFile } from "../editor/navigation";
import { restoreEncoding } from "../files/encodings";
import { showOutput } from "../files/outputs";
import { readTable } from "../files/read-table";
import { nameOf, siblingOf } from "../files/uris";
import { WatchedTable } from "../files/watched-table";
import { saveAs } from "../files/write";
import { inform } from "../notify";
import { withProgress } from "../progress";
import { requireModel } from "../result";
import { pickTable } from "./pick-table";

/** An untitled document passes through the extension host as one string, and a larger one would stall it. */
const MOST_UNTITLED_BYTES = 4 * 2 ** 20;

/** The underlines of the last prediction. */
let underlines: vscode.Disposable | undefined;

/** Predicts another table's rows, into a new document. */
export async function predictFile(analysis: Analysis): Promise<void> {
  requireModel(await analysis.settled());
  const table = await pickTable(analysis.uri, "Choose the Table to Predict");
  if (!table) return;
  await restoreEncoding(table, analysis.settings.encoding);
  const extra = { other: (await readTable(table)).input };
  const result = requireModel(await analysis.settled());
  const { csv, findings, notes } = await withProgress(analysis, (onProgress) =>
    analysis.ask(result, { kind: "predictTable" }, { extra, onProgress }),
  );

  if (csv.length <= MOST_UNTITLED_BYTES) {
    await showOutput(new TextDecoder().decode(csv), "csv", analysis.uri);
  } else {
    const saved = await saveAs(csv, siblingOf(table, ".predictions.csv"), { CSV: ["csv"] });
    if (!saved) return;
    await showFile(saved);
  }
  if (notes.length > 0) inform(notes.join(" "));
  reportFindings(analysis, table, findings);
}

/** They stay underlined until the table or the model changes. */
function reportFindings(analysis: Analysis, table: vscode.Uri, findings: Finding[]): void {
  const clear = (): void => underlines?.dispose();
  clear();
  if (findings.length === 0) return;
  const collection = vscode.languages.createDiagnosticCollection("theta-predictions");
  collection.set(table, findings.flatMap(diagnosticsOf));
  underlines = vscode.Disposable.from(collection, new WatchedTable(table, clear), analysis.onDidWithdraw(clear));

  const [first, ...others] = findings;
  const rest = others.length > 0 ? ` Problems lists ${formatCount(others.length, "more finding")}.` : "";
  inform(`${quote(nameOf(table))}: ${first.message}${rest}`, { Show: () => showFile(table, first) });
}
