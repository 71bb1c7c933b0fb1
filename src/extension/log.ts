import { inspect } from "node:util";
import * as vscode from "vscode";
import { Cancelled, InputError } from "../core/errors";

let channel: vscode.LogOutputChannel | undefined;

/** The "Theta" output channel. It is made on first use, which keeps it out of activation. */
export function log(): vscode.LogOutputChannel {
  return (channel ??= vscode.window.createOutputChannel("Theta", { log: true }));
}

/** Logs an error in full, unless it is a cancellation or a fault of the input. */
export function logUnexpected(error: unknown): void {
  if (!(error instanceof Cancelled || error instanceof InputError)) log().error(inspect(error));
}

export function closeLog(): void {
  channel?.dispose();
}
