import { Cancelled, InputError } from "../core/errors";
import { kindOf, settingsForNewData } from "../core/model/new-data";
import { analyse, type Analysis } from "../core/pipeline/analysis";
import { Model } from "../core/pipeline/model";
import { StageCache } from "../core/pipeline/stages";
import type { Runner } from "../core/runner";
import type { Settings } from "../core/settings";
import type { Table } from "../core/table/table";
import type { Input, Job } from "./job";
import { OpenTable, stampOf } from "./open-table";

/** Fits one file again and again, keeping every stage that a change of text or settings leaves standing. */
export class Analyser {
  private readonly cache = new StageCache();
  private readonly table: OpenTable;
  private readonly validation: OpenTable;

  constructor(private readonly runner: Runner) {
    this.table = new OpenTable(runner, () => this.cache.clear());
    this.validation = new OpenTable(runner);
  }

  model({ input, settings, validation }: Job): Model {
    const table = this.table.get(input, settings);
    const held = validation ? readNewData(this.validation, validation, table, settings, "The validation file") : null;
    return this.cache.remember(
      "model",
      [JSON.stringify(settings), held],
      () => new Model(this.runner, this.cache, table, settings, held),
    );
  }

  analysis(model: Model, { severities }: Job, hurry?: boolean): Analysis {
    const inputs = [model, JSON.stringify(severities), Boolean(hurry)];
    return this.cache.remember("analysis", inputs, () => analyse(model, severities, hurry));
  }

  close(): void {
    this.table.close();
    this.validation.close();
  }
}

/** Reads another table as `training` was read. `title` names it in a message. */
export function readNewData(
  holder: OpenTable,
  input: Input,
  training: Table,
  settings: Settings,
  title: string,
): Table {
  try {
    return holder.get(input, {
      ...settingsForNewData(training.columns.map(kindOf), settings),
      encoding: settings.encoding,
    });
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${title} cannot be used. ${error.message}`) : error;
  }
}

const MOST_ATTEMPTS = 3;

/** Repeats `work` if the input changes under it, as anything made from part of each version is worthless. */
export function whileUnchanged<Result>(input: Input, work: () => Result): Result {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const stamp = stampOf(input);
    try {
      const result = work();
      if (stampOf(input) === stamp) return result;
    } catch (error) {
      if (error instanceof Cancelled || stampOf(input) === stamp) throw error;
    }
  }
  throw new InputError("The file keeps changing while it is read. Fit it again when it has been written.");
}
