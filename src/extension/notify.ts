// Messages to the user.
import * as vscode from "vscode";
import { Cancelled, InputError } from "../core/errors";
import { withoutLinks } from "./escape";
import { log, logUnexpected } from "./log";

/** Runs an action of the user's, and tells them when it fails. */
export async function reportingErrors(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (error instanceof Cancelled) return;
    const message = withoutLinks(describeError(error));
    if (error instanceof InputError) void vscode.window.showWarningMessage(message);
    else void vscode.window.showErrorMessage(message, "Show Log").then((choice) => choice && log().show());
  }
}

/** An error's message. One that is no fault of the input is logged in full. */
export function describeError(error: unknown): string {
  logUnexpected(error);
  if (error instanceof Cancelled) return "Cancelled.";
  return error instanceof Error ? error.message : String(error);
}

/** Shows a message without waiting for it. Each button runs its action. */
export function inform(message: string, buttons: Record<string, () => unknown> = {}): void {
  void vscode.window
    .showInformationMessage(withoutLinks(message), ...Object.keys(buttons))
    .then((choice) => (choice ? reportingErrors(buttons[choice]) : undefined));
}
