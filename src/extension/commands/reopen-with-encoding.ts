import * as vscode from "vscode";
import { InputError } from "../../core/errors";
import type { Analysis } from "../analysis";
import { ENCODINGS, openInEncoding, UTF8 } from "../files/encodings";
import { documentOf } from "../files/uris";

/** The editor decodes a document, and the engine any other file. Unlike the editor's own command, this cannot save. */
export async function reopenWithEncoding(analysis: Analysis): Promise<void> {
  const others = ENCODINGS.filter(({ label }) => label !== (analysis.settings.encoding ?? UTF8));
  const items = others.map(({ label, title }) => ({ label, description: title }));
  const choice = await vscode.window.showQuickPick(items, { title: "Reopen with Encoding", matchOnDescription: true });
  if (!choice) return;
  const document = documentOf(analysis.uri);
  if (!document) return analysis.change({ encoding: choice.label === UTF8 ? null : choice.label });
  if (document.isDirty) throw new InputError("Undo the unsaved edits first: reopening the file would lose them.");
  await openInEncoding(analysis.uri, choice.label);
}
