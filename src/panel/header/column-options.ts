import type { ColumnChoice } from "../../core/report/report";
import type { Options } from "../widgets/fields";

/** A drop-down list is slow and of no use beyond this; the Columns menu searches them all. */
export const MOST_OPTIONS = 500;

export function canBeTarget({ type }: ColumnChoice): boolean {
  return type === "number" || type === "date" || type === "boolean";
}

export function columnOptions(columns: ColumnChoice[]): Options<string> {
  return columns.slice(0, MOST_OPTIONS).map(({ name }) => [name, name]);
}
