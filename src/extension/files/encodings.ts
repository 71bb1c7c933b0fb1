import * as vscode from "vscode";
import { documentOf } from "./uris";

export const UTF8 = "utf-8";

/** `id` is VS Code's name for an encoding; `label` is the standard one, which the settings and the CLI use. */
export const ENCODINGS = [
  { id: "utf8", label: UTF8, title: "Unicode" },
  { id: "windows1252", label: "windows-1252", title: "Western" },
  { id: "iso88591", label: "iso-8859-1", title: "Western" },
  { id: "iso885915", label: "iso-8859-15", title: "Western" },
  { id: "macroman", label: "macintosh", title: "Western" },
  { id: "windows1250", label: "windows-1250", title: "Central European" },
  { id: "iso88592", label: "iso-8859-2", title: "Central European" },
  { id: "windows1251", label: "windows-1251", title: "Cyrillic" },
  { id: "koi8r", label: "koi8-r", title: "Cyrillic" },
  { id: "windows1253", label: "windows-1253", title: "Greek" },
  { id: "windows1254", label: "windows-1254", title: "Turkish" },
  { id: "windows1255", label: "windows-1255", title: "Hebrew" },
  { id: "windows1256", label: "windows-1256", title: "Arabic" },
  { id: "windows1257", label: "windows-1257", title: "Baltic" },
  { id: "windows1258", label: "windows-1258", title: "Vietnamese" },
  { id: "windows874", label: "windows-874", title: "Thai" },
  { id: "gbk", label: "gbk", title: "Simplified Chinese" },
  { id: "gb18030", label: "gb18030", title: "Simplified Chinese" },
  { id: "cp950", label: "big5", title: "Traditional Chinese" },
  { id: "shiftjis", label: "shift_jis", title: "Japanese" },
  { id: "eucjp", label: "euc-jp", title: "Japanese" },
  { id: "euckr", label: "euc-kr", title: "Korean" },
  { id: "utf16le", label: "utf-16le", title: "Unicode" },
  { id: "utf16be", label: "utf-16be", title: "Unicode" },
];

/** The `encoding` setting that reads a file as VS Code did. UTF-8 needs none. */
export function labelOf(id: string): string | undefined {
  return ENCODINGS.find((encoding) => encoding.id === id && encoding.label !== UTF8)?.label;
}

/** Has VS Code decode a file in the encoding of a setting, or in its own choice when there is none. */
export async function openInEncoding(uri: vscode.Uri, label: string | undefined): Promise<void> {
  const encoding = ENCODINGS.find((known) => known.label === label)?.id;
  const document = await vscode.workspace.openTextDocument(uri, { encoding });
  triedOn(document).add(label);
}

/** VS Code forgets a closed file's encoding. Where its own choice garbles the text, this uses the setting's. */
export async function restoreEncoding(uri: vscode.Uri, label: string | undefined): Promise<void> {
  const document = documentOf(uri);
  if (!document) return;
  const labels = triedOn(document).add(labelOf(document.encoding));
  if (label === undefined || labels.has(label)) return;
  labels.add(label);
  const canReopen = !document.isDirty && !document.isUntitled;
  if (canReopen && document.getText().includes("\ufffd")) await openInEncoding(uri, label);
}

const tried = new WeakMap<vscode.TextDocument, Set<string | undefined>>();

/** The encodings that a document has been in. Going back to one would overrule the user, who left it. */
function triedOn(document: vscode.TextDocument): Set<string | undefined> {
  const labels = tried.get(document) ?? new Set();
  tried.set(document, labels);
  return labels;
}
