import * as vscode from "vscode";
import { readTable, type Snapshot } from "./read-table";
import { documentOf, folderOf, isSame } from "./uris";

export interface TableChange {
  /** In the order to apply them. Empty when the change was on disk. */
  edits: readonly vscode.TextDocumentContentChangeEvent[];
  /** The size of the snapshot that is now out of date. */
  staleBytes: number;
}

/** A table that is read once for each state of its text, in the editor or on disk. */
export class WatchedTable implements vscode.Disposable {
  private reading: Promise<Snapshot> | undefined;
  private size = 0;
  /** The memory of the last snapshot that was completed. */
  private spare: ArrayBufferLike | undefined;
  /** The editor's encoding at the last reading. Undefined when that was from disk. */
  private documentEncoding: string | undefined;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    readonly uri: vscode.Uri,
    private readonly onChange: (change: TableChange) => void,
  ) {
    this.subscriptions = [
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (!isSame(document.uri, uri)) return;
        if (contentChanges.length > 0 || document.encoding !== this.documentEncoding) this.invalidate(contentChanges);
      }),
      // The editor may decode the file in another way, or restore unsaved edits.
      vscode.workspace.onDidOpenTextDocument((document) => {
        if (isSame(document.uri, uri) && document.encoding !== this.documentEncoding) this.invalidate();
      }),
    ];
    if (uri.scheme !== "untitled") this.watchDisk();
  }

  /** After a change, this writes over the previous snapshot. */
  read(): Promise<Snapshot> {
    const encoding = documentOf(this.uri)?.encoding;
    // Once a document has closed, the settings decide how its file is decoded.
    if (this.reading && encoding === this.documentEncoding) return this.reading;
    this.documentEncoding = encoding;
    const reading = readTable(this.uri, this.spare);
    this.spare = undefined;
    reading.then(
      ({ input, size }) => {
        this.size = size;
        this.spare = "bytes" in input ? input.bytes.buffer : undefined;
      },
      () => {
        // A failure is not kept, so that the next fit tries again.
        if (reading === this.reading) this.reading = undefined;
      },
    );
    this.reading = reading;
    return reading;
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private watchDisk(): void {
    // The whole folder, because a file's name may hold characters that a pattern would read as wildcards.
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folderOf(this.uri), "*"));
    const onDisk = (uri: vscode.Uri): void => {
      // An open document is what the user sees, and VS Code reloads it by itself.
      if (isSame(uri, this.uri) && !(this.documentEncoding && documentOf(uri))) this.invalidate();
    };
    this.subscriptions.push(watcher, watcher.onDidChange(onDisk), watcher.onDidCreate(onDisk));
    this.subscriptions.push(watcher.onDidDelete(onDisk));
  }

  private invalidate(edits: TableChange["edits"] = []): void {
    const staleBytes = this.size;
    this.reading = undefined;
    this.size = 0;
    this.onChange({ edits, staleBytes });
  }
}
