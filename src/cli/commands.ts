import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../core/errors";
import { quote } from "../core/format";
import { settingsForNewData } from "../core/model/new-data";
import { predictTable } from "../core/model/predict-table";
import { makePredictor } from "../core/model/predictor";
import { parseSavedModel, writeSavedModel, type SavedModel } from "../core/model/saved-model";
import type { Analysis } from "../core/pipeline/analysis";
import type { Failure } from "../core/report/report";
import { changeSettings, type Settings } from "../core/settings";
import { Analyser, whileUnchanged } from "../engine/analyser";
import { withFileErrors } from "../engine/file-errors";
import { OpenTable } from "../engine/open-table";
import { ThreadedRunner } from "../engine/threaded-runner";
import { writeFileAtomically } from "../engine/write-file";
import { findingLines, pointerLines, printable, printLines, reportLines, toJson } from "./terminal";

export interface Options {
  model?: string;
  threads?: number;
  json?: boolean;
  save?: string;
  force?: boolean;
}

// Each command returns its exit status.

export function fit(file: string, flags: Settings, options: Options): number {
  if (options.save !== undefined) checkWritable(options.save, options.force);
  const { outcome, assessment } = analyseFile(file, flags, options);
  if ("failure" in outcome) return fail(file, outcome.failure);
  const { report } = outcome;
  if (options.json) process.stdout.write(toJson(report));
  else
    printLines(process.stdout, [
      ...reportLines(report),
      ...(report.findings.length > 0 ? [""] : []),
      ...findingLines(file, report.findings),
    ]);
  if (!assessment) return 1;

  if (options.save !== undefined) {
    const folder = dirname(options.save);
    const fromModel = (path: string): string => relative(folder, path).replaceAll(sep, "/");
    const { settings } = assessment.model;
    const stored = changeSettings(settings, {
      validation: settings.validation && fromModel(settings.validation),
      // With its text, an excluded row can be found again after the lines have moved.
      exclude: settings.exclude && report.rows.excluded.map(({ line, text }) => (text ? { line, text } : { line })),
    });
    const text = writeSavedModel(report, stored, makePredictor(assessment), fromModel(file));
    writeFileAtomically(options.save, text, { replace: Boolean(options.force) });
  }
  return 0;
}

export function check(file: string, flags: Settings, options: Options): number {
  const { outcome } = analyseFile(file, flags, options);
  const { findings } = "failure" in outcome ? outcome.failure : outcome.report;
  printLines(process.stdout, findingLines(file, findings));
  if ("failure" in outcome) return fail(file, { ...outcome.failure, findings: [] });
  return findings.some(({ severity }) => severity !== "info") ? 1 : 0;
}

export function predict(modelPath: string, file: string, flags: Settings, options: Options): number {
  const { predictor, settings } = readModel(modelPath);
  const runner = makeRunner(options);
  const holder = new OpenTable(runner);
  const reading = changeSettings(settingsForNewData(predictor.inputs, settings), flags);
  const input = { path: file };
  const { pieces, findings, notes } = whileUnchanged(input, () =>
    predictTable(runner, predictor, holder.get(input, reading)),
  );
  for (const piece of pieces) {
    // A file or a pipe gets the cells as they are; a terminal would obey any escape sequence in them.
    process.stdout.write(
      process.stdout.isTTY ? Buffer.from(piece).toString().split("\n").map(printable).join("\n") : piece,
    );
  }
  printLines(process.stderr, [...notes, ...findingLines(file, findings)]);
  return 0;
}

function analyseFile(file: string, flags: Settings, options: Options): Analysis {
  const settings = changeSettings(options.model === undefined ? {} : settingsOfModel(options.model), flags);
  const validation = settings.validation === undefined ? undefined : { path: settings.validation };
  const job = { input: { path: file }, settings, validation };
  const analyser = new Analyser(makeRunner(options));
  return whileUnchanged(job.input, () => analyser.analysis(analyser.model(job), job));
}

function fail(file: string, { message, formula, span, findings }: Failure): number {
  const causes = findings.filter(({ severity }) => severity !== "info");
  printLines(process.stderr, [
    `theta: ${message}`,
    ...(formula && span ? pointerLines(formula, span) : []),
    ...findingLines(file, causes),
  ]);
  return 1;
}

function makeRunner({ threads }: Options): ThreadedRunner {
  return new ThreadedRunner({ script: join(__dirname, "thread.js"), threads });
}

function readModel(path: string): SavedModel {
  return parseSavedModel(withFileErrors(path, () => readFileSync(path, "utf8")));
}

function settingsOfModel(path: string): Settings {
  const { settings } = readModel(path);
  return changeSettings(settings, { validation: settings.validation && resolve(dirname(path), settings.validation) });
}

/** Asked before the fit, so that no time is spent on a model that cannot be kept. */
function checkWritable(path: string, force: boolean | undefined): void {
  if (!existsSync(path)) return;
  if (!force) throw new InputError(`${quote(path)} exists already. Add --force to replace it.`);
  if (!path.endsWith(".theta.json"))
    throw new InputError(`${quote(path)} is not named as a model file, so it is not replaced.`);
}
