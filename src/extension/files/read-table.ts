import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { Cancelled, InputError } from "../../core/errors";
import { quote } from "../../core/format";
import type { Input } from "../../engine/job";
import { documentOf, nameOf, statOf } from "./uris";

/** VS Code keeps a larger file's text from extensions. */
export const MOST_DOCUMENT_BYTES = 50 * 2 ** 20;
/** About 5 ms of work, after which the extension host gets a turn. */
const SLICE_LENGTH = 2 ** 19;
const MOST_BYTES_PER_UTF16_UNIT = 3;

export interface Snapshot {
  input: Input;
  size: number;
  /** VS Code's name for the encoding, when the text is a document's. */
  encoding?: string;
}

/** A table as the user sees it: the editor's text where there is one, unsaved edits included, or else the file. */
export async function readTable(uri: vscode.Uri): Promise<Snapshot> {
  const document = documentOf(uri);
  if (document) return encodeDocument(document);
  if (uri.scheme === "untitled") return encodeDocument(await vscode.workspace.openTextDocument(uri));

  const stat = await statOf(uri);
  if (!stat) throw new InputError(`${quote(nameOf(uri))} no longer exists.`);
  if (uri.scheme === "file") return { input: { path: uri.fsPath }, size: stat.size };
  if (stat.size <= MOST_DOCUMENT_BYTES) return encodeDocument(await vscode.workspace.openTextDocument(uri));

  const content = await vscode.workspace.fs.readFile(uri);
  const buffer = allocateShared(content.length);
  buffer.set(content);
  return snapshotOf(buffer, content.length);
}

async function encodeDocument(document: vscode.TextDocument): Promise<Snapshot> {
  const { version, lineCount, encoding } = document;
  const length = document.offsetAt(new vscode.Position(lineCount, 0));
  // Pages that are never written take no memory.
  const buffer = allocateShared(length * MOST_BYTES_PER_UTF16_UNIT);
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

/** V8 does not count shared memory when it decides to collect, so each has an untouched twin that it does count. */
const counterweights = new WeakMap<ArrayBufferLike, ArrayBuffer>();

function allocateShared(size: number): Buffer {
  const shared = new SharedArrayBuffer(size);
  counterweights.set(shared, new ArrayBuffer(size));
  return Buffer.from(shared);
}

function snapshotOf({ buffer }: Buffer, size: number): Snapshot {
  return { input: { bytes: new Uint8Array(buffer, 0, size), stamp: randomUUID() }, size };
}
