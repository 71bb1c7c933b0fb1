import { attempt, InputError } from "../core/errors";
import { failureOf } from "../core/pipeline/analysis";
import { answer } from "../core/pipeline/answers";
import type { Answer, Queries, Query } from "../core/report/queries";
import type { Runner } from "../core/runner";
import type { Table } from "../core/table/table";
import { Analyser, readNewData, whileUnchanged } from "./analyser";
import type { Job } from "./job";
import { OpenTable } from "./open-table";

/** Answers every question about one file. Each job says all that its answer depends on. */
export class Session {
  private readonly analyser: Analyser;

  constructor(private readonly runner: Runner) {
    this.analyser = new Analyser(runner);
  }

  answer<Kind extends keyof Queries>(job: Job, query: Query<Kind>): Answer<Kind> {
    const result = attempt(() => whileUnchanged(job.input, () => this.answerOnce<Kind>(job, query)));
    if (!(result instanceof InputError)) return result;
    if (query.kind !== "fit") throw result;
    const unread: Answer<"fit"> = {
      failure: failureOf(result, job.settings.formula),
      columns: [],
      hasIntercept: true,
      overview: null,
    };
    return unread as Answer<Kind>;
  }

  close(): void {
    this.analyser.close();
  }

  private answerOnce<Kind extends keyof Queries>(job: Job, query: Query<Kind>): Answer<Kind> {
    const model = this.analyser.model(job);
    const holder = new OpenTable(this.runner);
    const other = (): Table => {
      if (!job.other) throw new InputError("No file was chosen to predict.");
      return readNewData(holder, job.other, model.table, job.settings, "The file to predict");
    };
    try {
      return answer<Kind>({ model, analysis: (hurry) => this.analyser.analysis(model, job, hurry), other }, query);
    } finally {
      holder.close();
    }
  }
}
