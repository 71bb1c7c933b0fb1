import * as vscode from "vscode";

/** `id` is VS Code's name for an encoding; `label` is the standard one, which the settings and the CLI use. */
export const ENCODINGS = [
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
  return ENCODINGS.find((encoding) => encoding.id === id)?.label;
}

/** Has VS Code decode a file in the encoding of a setting, or in its own choice when there is none. */
export function openInEncoding(uri: vscode.Uri, label: string | undefined): Thenable<vscode.TextDocument> {
  return vscode.workspace.openTextDocument(uri, { encoding: ENCODINGS.find((known) => known.label === label)?.id });
}
