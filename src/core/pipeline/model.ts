import { bindBasis, type Design } from "../design/design";
import { columnsIn } from "../design/expression";
import { resolveFormula, type ResolvedFormula } from "../design/resolve";
import { columnsNeeded, selectRows, type Needs, type Selection } from "../design/selection";
import { buildBasis } from "../design/terms";
import { InputError } from "../errors";
import { formatCount } from "../format";
import { checkColumns, kindOf } from "../model/new-data";
import { describeLeftOut } from "../report/rows";
import type { Runner } from "../runner";
import type { Settings } from "../settings";
import { solveLeastSquares, type LeastSquares } from "../solve/least-squares";
import type { Matrix } from "../solve/matrix";
import { findRanges, momentsOfRows, momentsOfSummary, userFactor, type Moments, type Ranges } from "../solve/moments";
import { chooseRoute, type Route } from "../solve/route";
import { summarise, type Summary } from "../solve/summary";
import type { StageCache } from "./stages";
import { findRow, locate } from "../table/locate";
import { requireColumn } from "../table/names";
import type { Table } from "../table/table";

/**
 * Table → Design → Summary: the stages that follow from the formula, whatever the solver, λ or scaling. Each is
 * worked out when it is first asked for, and again only when what it is made from has changed.
 */
export class Model {
  constructor(
    readonly runner: Runner,
    readonly cache: StageCache,
    readonly table: Table,
    readonly settings: Settings,
    /** The table to validate on, in place of cross-validation. */
    readonly validationTable: Table | null = null,
  ) {}

  get formula(): ResolvedFormula {
    const { table, settings } = this;
    const inputs = [table, settings.formula, settings.weights];
    return this.cache.remember("formula", inputs, () => resolveFormula(table, settings));
  }

  /** The first column that the target is made of. */
  get targetColumn(): number {
    return requireColumn(this.table, columnsIn(this.formula.target)[0]);
  }

  lineOf(row: number): number {
    return locate(this.runner, this.table, { row, column: 0 }).line;
  }

  /** The row of each of the settings' exclusions, where it is still in the file. */
  get exclusions(): (number | undefined)[] {
    const { runner, table, settings } = this;
    const inputs = [table, JSON.stringify(settings.exclude)];
    return this.cache.remember("exclusions", inputs, () =>
      (settings.exclude ?? []).map((entry) => findRow(runner, table, entry)),
    );
  }

  get needs(): Needs {
    const { target, effects, weights } = this.formula;
    const expressions = [target, ...effects.flatMap(({ factors }) => factors.map(({ expression }) => expression))];
    return { expressions, weights, excluded: this.exclusions.filter((row) => row !== undefined) };
  }

  get selection(): Selection {
    const inputs = [this.formula, this.exclusions.join()];
    return this.cache.remember("selection", inputs, () => selectRows(this.table, this.needs));
  }

  /** The validation table, once it is known to have every column that the model reads. */
  get checkedValidationTable(): Table | null {
    const { table, validationTable } = this;
    if (!validationTable) return null;
    const columns = columnsNeeded(table, this.needs).map((column) => kindOf(table.columns[column]));
    checkColumns(validationTable, columns, "The validation file");
    return validationTable;
  }

  get rows(): Int32Array {
    return this.selection.rows;
  }

  get design(): Design {
    return this.cache.remember("design", [this.selection], () => {
      const { table, rows } = this;
      if (rows.length >= 2) return bindBasis(buildBasis(table, rows, this.formula), table);
      const problem =
        rows.length === 0 ? "no usable rows" : `only ${formatCount(1, "usable row")}, and a fit needs two`;
      const causes = describeLeftOut(table, this.selection);
      throw new InputError(`The file has ${problem}${causes && `: ${causes}`}.`);
    });
  }

  get route(): Route {
    const { design, settings } = this;
    return this.cache.remember("route", [design, settings], () =>
      chooseRoute(this.rows.length, design.basis.parameters.length, settings),
    );
  }

  /** Only where `route.summarised`, like the next two. */
  get summary(): Summary {
    return this.cache.remember("summary", [this.design], () => summarise(this.runner, this.design, this.rows));
  }

  get userFactor(): Matrix {
    return this.cache.remember("userFactor", [this.summary], () => userFactor(this.design.basis, this.summary));
  }

  get leastSquares(): LeastSquares {
    return this.cache.remember("leastSquares", [this.summary], () =>
      solveLeastSquares(this.runner, this.design, this.rows, this.summary),
    );
  }

  get moments(): Moments {
    const { runner, design, rows } = this;
    const { summarised } = this.route;
    return this.cache.remember("moments", [design, summarised], () =>
      summarised ? momentsOfSummary(design.basis, this.summary, this.userFactor) : momentsOfRows(runner, design, rows),
    );
  }

  get ranges(): Ranges {
    return this.cache.remember("ranges", [this.design], () => findRanges(this.runner, this.design, this.rows));
  }
}
