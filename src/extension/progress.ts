import * as vscode from "vscode";
import type { Progress } from "../engine/messages";
import type { Analysis } from "./analysis";
import { withoutLinks } from "./escape";
import { nameOf } from "./files/uris";

/** Quicker work would only make a notification flash. */
const QUIET_MS = 1000;

/** Runs work on a file, with a progress notification and its Cancel button if the work turns out to be long. */
export async function withProgress<Result>(
  analysis: Analysis,
  work: (onProgress: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  let notification: vscode.Progress<{ message: string }> | undefined;
  const result = work(({ activity, fraction }) => {
    notification?.report({ message: `${activity}, ${Math.floor(fraction * 100)}%` });
  });
  const timer = setTimeout(() => {
    const title = withoutLinks(`Theta: ${nameOf(analysis.uri)}`);
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      notification = progress;
      token.onCancellationRequested(() => analysis.cancel());
      return Promise.allSettled([result]);
    });
  }, QUIET_MS);
  return result.finally(() => clearTimeout(timer));
}
