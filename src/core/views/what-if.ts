// Made-up rows, for curves and typed predictions.
import { allRows, best, extent, range } from "../arrays";
import { Cells } from "../design/cells";
import { inputsOf } from "../model/predictor";
import type { Model } from "../pipeline/model";
import { sampleOf } from "../random";
import { requireColumn } from "../table/names";
import { MISSING, type Table, UNREADABLE } from "../table/table";

/** A table of the model's inputs: `given` holds some columns' cells, and the others stand at a typical value. */
export function whatIfTable(model: Model, rowCount: number, given: Map<string, ArrayLike<number>>): Table {
  const typical = typicalValues(model);
  const values = new Float64Array(typical.size * rowCount);
  const columns = [...typical].map(([name, usual], j) => {
    const cells = values.subarray(j * rowCount, (j + 1) * rowCount).fill(usual);
    cells.set(given.get(name) ?? []);
    const countOf = (kind: number): number => cells.filter((value) => Object.is(value, kind)).length;
    return {
      ...model.table.columns[requireColumn(model.table, name)],
      ...extent(cells),
      missingCount: countOf(MISSING),
      unreadableCount: countOf(UNREADABLE),
    };
  });
  const gaps = allRows(values.length).filter((place) => !Number.isFinite(values[place]));
  return {
    ...model.table,
    columns,
    rowCount,
    raggedCount: 0,
    blocks: [{ ...model.table.blocks[0], firstRow: 0, rowCount, values, gaps }],
  };
}

const SAMPLE_ROWS = 201;

/** Each input's cell in a middling row, and the weights' too: a sample's median, or a category's commonest level. */
export function typicalValues(model: Model): Map<string, number> {
  const { table, rows, design } = model;
  return model.cache.remember("typical", [design], () => {
    const cells = new Cells(table, sampleOf(rows, SAMPLE_ROWS));
    const categories = new Set(design.basis.categories.map(({ column }) => column));
    const names = [
      ...inputsOf(model).map(({ name }) => name),
      ...(design.basis.weights === null ? [] : [design.basis.weights]),
    ];
    return new Map(
      names.map((name) => {
        const sorted = cells.column(requireColumn(table, name)).sort();
        return [name, categories.has(name) ? commonest(sorted) : sorted[sorted.length >> 1]];
      }),
    );
  });
}

function commonest(sorted: Float64Array): number {
  return best([...new Set(sorted)], (value) => sorted.lastIndexOf(value) - sorted.indexOf(value)) ?? NaN;
}

const EVEN_POINTS = 80;
const QUANTILE_POINTS = 30;

/** Where to draw a curve over `values`: evenly across them, and more densely where they crowd. */
export function curvePoints(values: ArrayLike<number>): number[] {
  const sorted = Float64Array.from(values).sort();
  const [min, max] = [sorted[0], sorted[sorted.length - 1]];
  const even = range(1, EVEN_POINTS).map((i) => min + ((max - min) * i) / EVEN_POINTS);
  const quantiles = range(0, QUANTILE_POINTS + 1).map(
    (i) => sorted[Math.round(((sorted.length - 1) * i) / QUANTILE_POINTS)],
  );
  return [...new Set([...even, ...quantiles])].sort((a, b) => a - b);
}
