import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { Cancelled, InputError } from "../../core/errors";
import { quote } from "../../core/format";
import type { Input } from "../../engine/job";
import { documentOf, nameOf, statOf } from "./uris";

/** VS Code keeps a larger file's text from extensions. */
export const MOST_DOCUMENT_BYTES = 50 * 2 ** 20;
/** About 2 ms of work, after which the extension host gets a turn. */
const SLICE_LENGTH = 2 ** 18;
const MOST_BYTES_PER_UTF16_UNIT = 3;

export interface Snapshot {
  input: Input;
  size: number;
  /** VS Code's name for the encoding, when the text is a document's. */
  encoding?: string;
}

/**
 * A table as the user sees it: the editor's text where there is one, unsaved edits included, or else the file.
 * `spare` is an earlier snapshot's memory to write over, because V8 is slow to free shared memory.
 */
export async function readTable(uri: vscode.Uri, spare?: ArrayBufferLike): Promise<Snapshot> {
  const document = documentOf(uri);
  if (document) return encodeDocument(document, spare);
  if (uri.scheme === "untitled") return encodeDocument(await vscode.workspace.openTextDocument(uri), spare);

  const stat = await statOf(uri);
  if (!stat) throw new InputError(`${quote(nameOf(uri))} no longer exists.`);
  if (uri.scheme === "file") return { input: { path: uri.fsPath }, size: stat.size };
  if (stat.size <= MOST_DOCUMENT_BYTES) return encodeDocument(await vscode.workspace.openTextDocument(uri), spare);

  const content = await vscode.workspace.fs.readFile(uri);
  const buffer = sharedBuffer(content.length, spare);
  buffer.set(content);
  return snapshotOf(buffer, content.length);
}

async function encodeDocument(document: vscode.TextDocument, spare?: ArrayBufferLike): Promise<Snapshot> {
  const { version, lineCount, encoding } = document;
  const length = document.offsetAt(new vscode.Position(lineCount, 0));
  // Pages that are never written take no memory.
  const buffer = sharedBuffer(length * MOST_BYTES_PER_UTF16_UNIT, spare);
  let size = 0;
  for (let line = 0; line < lineCount;) {
    await setImmediate();
    if (document.version !== version) throw new Cancelled();
    const endLine = document.positionAt(document.offsetAt(new vscode.Position(line, 0)) + SLICE_LENGTH).line + 1;
    size += buffer.write(document.getText(new vscode.Range(line, 0, endLine, 0)), size);
    line = endLine;
  }
  return { ...snapshotOf(buffer, size), encoding };
}

/** With room to grow, so that it can be the spare of the next edit. */
function sharedBuffer(size: number, spare: ArrayBufferLike | undefined): Buffer {
  return Buffer.from(spare && spare.byteLength >= size ? spare : new SharedArrayBuffer(Math.ceil(size * 1.1)));
}

function snapshotOf({ buffer }: Buffer, size: number): Snapshot {
  return { input: { bytes: new Uint8Array(buffer, 0, size), stamp: crypto.randomUUID() }, size };
}
