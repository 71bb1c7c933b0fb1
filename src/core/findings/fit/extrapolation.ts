import { formatCount, formatValue, quote } from "../../format";
import type { ModelInput } from "../../model/predictor";
import { Cells, inStretches } from "../../design/cells";
import { requireColumn } from "../../table/names";
import type { Table } from "../../table/table";
import { MOST_PLACES, type Problem, type Rule } from "../rule";

/** `rows` are those of `table` that get a prediction. */
export interface PredictionContext {
  table: Table;
  rows: Int32Array;
  inputs: ModelInput[];
}

export const extrapolation: Rule<PredictionContext> = {
  code: "extrapolation",
  explanation: {
    finds: "A prediction for a value outside the range that the model was fitted on.",
    matters:
      "Nothing in the data says that the pattern goes on there, and the interval assumes that it does. Powers go wrong fastest.",
    remedy: "Treat the prediction as a guess, or fit on rows that cover the range.",
  },

  check({ table, rows, inputs }: PredictionContext): Problem[] {
    return inputs.flatMap((input) => {
      const column = requireColumn(table, input.name);
      const { range } = input;
      if (!range || (table.columns[column].min >= range.min && table.columns[column].max <= range.max)) return [];
      const outside: { row: number; value: number }[] = [];
      let count = 0;
      inStretches(rows, (stretch) => {
        new Cells(table, stretch).column(column).forEach((value, i) => {
          if ((value < range.min || value > range.max) && count++ < MOST_PLACES)
            outside.push({ row: stretch[i], value });
        });
      });
      if (count === 0) return [];
      const shown = (value: number): string => formatValue(value, input.type === "date");
      const message =
        `${quote(input.name)} is ${shown(outside[0].value)}, outside the range that the model was fitted on ` +
        `(${shown(range.min)} to ${shown(range.max)})${count > 1 ? `; ${formatCount(count, "row")} are outside it` : ""}.`;
      return { severity: "warning", message, places: outside.map(({ row }) => ({ row, column })), fixes: [] };
    });
  },
};
