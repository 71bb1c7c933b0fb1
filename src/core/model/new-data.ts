// Reading another table as the training table was read.
import { attempt, InputError } from "../errors";
import { quote } from "../format";
import type { ReadSettings, Settings } from "../settings";
import { requireColumn } from "../table/names";
import { sameUnit } from "../table/number-text";
import type { Column, Table } from "../table/table";
import type { ModelInput } from "./predictor";

export type ColumnKind = Omit<ModelInput, "range">;

export function kindOf({ name, type, readAs, format }: Column): ColumnKind {
  return { name, type, readAs, unit: format.kind === "number" ? format.unit : "" };
}

export function settingsForNewData(columns: ColumnKind[], { missing, decimal, types = [] }: Settings): ReadSettings {
  const overridden = new Set(types.map(({ column }) => column));
  const own = columns.filter(({ name, type }) => !overridden.has(name) && type !== "empty");
  // Numbers show their own decimal mark, which need not be the training file's. Levels and a date's order may not show.
  const inherited = own.map(({ name, type, readAs }) => ({ column: name, type: type === "number" ? type : readAs }));
  return { missing, decimal, types: [...types, ...inherited] };
}

/** Checks that a table has these columns, and in no other unit. `title` names that table. */
export function checkColumns(table: Table, columns: ColumnKind[], title: string): void {
  for (const { name, unit } of columns) {
    const index = attempt(() => requireColumn(table, name));
    if (index instanceof InputError) throw new InputError(`${title} does not match the model. ${index.message}`);
    const other = kindOf(table.columns[index]).unit;
    if (unit === "" || other === "" || sameUnit(unit, other)) continue;
    throw new InputError(`${title} has ${quote(name)} in ${quote(other)}, but the model has it in ${quote(unit)}.`);
  }
}
