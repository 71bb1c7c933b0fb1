import type { Runner } from "../runner";
import type { ReadSettings, TypeOverride } from "../settings";
import { chooseReadings, type Reading } from "./formats";
import { nameColumns } from "./header";
import type { Layout } from "./layout";
import { nameFinder } from "./names";
import { missingIn, type CellRules } from "./rare-cells";
import { surveyColumn, type Survey, type Witness } from "./survey";
import type { Table } from "./table";
import { isInDoubt, spreadWitnesses, topWitnesses } from "./witnesses";

/** A share of the top rows. Where fewer are distinct, a column is unlikely to pass the limit on levels. */
const NEARLY_ALL = 0.9;

/** Holds the evidence on each column's format, and the readings that follow from it. */
export class FormatJudge {
  readings: Reading[];
  /** Whether some category's top rows are nearly all different. */
  readonly mayHoldFreeText: boolean;
  /** The entries of `missing` that are written COLUMN=VALUE. */
  readonly standIns: CellRules["standIns"];
  private readonly names: string[];
  private readonly overrides: (TypeOverride | undefined)[] = [];
  private readonly surveys: Survey[];

  constructor(
    layout: Layout,
    private readonly delimiter: string,
    private readonly settings: ReadSettings,
  ) {
    this.names = nameColumns(layout.header, layout.header ? layout.width : layout.leastWidth);
    const find = nameFinder(this.names);
    for (const { column, type } of settings.types ?? []) {
      const index = find(column);
      if (index !== undefined) this.overrides[index] ??= type;
    }
    this.standIns = (settings.missing ?? []).flatMap((entry) => {
      const column = entry.includes("=") ? find(entry.slice(0, entry.lastIndexOf("="))) : undefined;
      return column === undefined ? [] : { column, text: entry.slice(entry.lastIndexOf("=") + 1).trim() };
    });
    const whole = layout.rows.filter(({ width }) => width >= layout.leastWidth);
    const witnesses = topWitnesses(whole, layout.width);
    this.surveys = witnesses.map((cells, column) => this.survey(cells, column));
    this.readings = this.choose();
    this.mayHoldFreeText = witnesses.some(
      (cells, column) =>
        this.readings[column].format.kind === "category" &&
        new Set(cells.map(({ text }) => text)).size > NEARLY_ALL * cells.length,
    );
  }

  /** Weighs the whole table. Returns whether it must be read again; if not, brings its columns up to date. */
  review(runner: Runner, table: Table): boolean {
    const doubted = [...table.columns.keys()].filter((index) =>
      isInDoubt(table.columns[index], this.surveys[index].present === 0),
    );
    if (doubted.length === 0) return false;
    spreadWitnesses(runner, table, doubted).forEach((cells, index) => {
      this.surveys[doubted[index]] = this.survey(cells, doubted[index]);
    });
    const before = this.readings;
    this.readings = this.choose();
    const differs = ({ format }: Reading, column: number): boolean =>
      JSON.stringify(format) !== JSON.stringify(before[column].format);
    if (this.readings.some(differs)) return true;
    table.columns.forEach((column, index) => {
      const { ambiguity, readAs, format } = this.readings[index];
      if (format.kind !== "category") Object.assign(column, { ambiguity, readAs });
    });
    return false;
  }

  private survey(cells: Witness[], column: number): Survey {
    const override = this.overrides[column];
    const expectsDates =
      override === "date" || (override === undefined && /date|datum|fecha|日期/i.test(this.names[column] ?? ""));
    return surveyColumn(
      cells,
      missingIn({ missing: this.settings.missing ?? [], standIns: this.standIns }, column),
      expectsDates,
    );
  }

  private choose(): Reading[] {
    return chooseReadings(this.surveys, this.overrides, this.delimiter, this.settings.decimal);
  }
}
