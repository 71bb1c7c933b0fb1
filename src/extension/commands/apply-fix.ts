import * as vscode from "vscode";
import { InputError } from "../../core/errors";
import type { TextEdit } from "../../core/findings/finding";
import type { Analysis } from "../analysis";
import { rangeOf, showFile } from "../editor/navigation";
import { openInEncoding } from "../files/encodings";
import { MOST_DOCUMENT_BYTES } from "../files/read-table";
import { documentOf, statOf } from "../files/uris";
import { findingsOf } from "../result";
import { reopenWithEncoding } from "./reopen-with-encoding";

/** A fix, by its place in one result's lists. */
export interface FixPlace {
  revision: number;
  finding: number;
  fix: number;
}

export async function applyFix(analysis: Analysis, place: FixPlace): Promise<void> {
  const result = analysis.resultAt(place.revision);
  const fix = result && findingsOf(result).at(place.finding)?.fixes.at(place.fix);
  if (!fix) throw new InputError("The file or its settings have changed since that fix was offered.");
  if ("change" in fix) analysis.change(fix.change);
  else if ("edits" in fix) await editText(analysis, fix.edits);
  else await reopenWithEncoding(analysis);
}

/** An ordinary edit: the user can undo it, and decides whether to save it. */
async function editText({ uri, settings }: Analysis, edits: TextEdit[]): Promise<void> {
  if (!documentOf(uri)) {
    if (((await statOf(uri))?.size ?? 0) > MOST_DOCUMENT_BYTES) {
      throw new InputError("VS Code does not let an extension edit a file over 50 MB.");
    }
    await openInEncoding(uri, settings.encoding);
  }
  const edit = new vscode.WorkspaceEdit();
  for (const { location, text } of edits) edit.replace(uri, rangeOf(location), text);
  if (!(await vscode.workspace.applyEdit(edit))) throw new InputError("The file could not be edited.");
  await showFile(uri);
}
