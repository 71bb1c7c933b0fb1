import { allRows, shareableBuffer } from "../arrays";
import type { LeftOutCause } from "../report/report";
import { requireColumn } from "../table/names";
import { visitGaps } from "../table/rows";
import { RAGGED, UNREADABLE, type Table } from "../table/table";
import { Cells, inStretches } from "./cells";
import { columnsIn, type Expression } from "./expression";

/** The rows in use, and an account of all the others. */
export interface Selection {
  /** Row numbers in file order. */
  rows: Int32Array;
  /** One entry for each column in use that costs rows. A row may count under several columns. */
  losses: ColumnLoss[];
  /** Each unused row counts once, under its first cause. */
  leftOut: LeftOut[];
  /** For each of the table's rows, 0 when it is used and else its place in `leftOut`, plus 1. Null when all are used. */
  causes: Int32Array | null;
}

export interface ColumnLoss {
  column: number;
  missing: number;
  unreadable: number;
  /** Rows that nothing else rules out, so that leaving the column out would bring them back. */
  recoverable: number;
}

export interface LeftOut {
  cause: LeftOutCause;
  column: number | null;
  /** What could not be worked out, for `out-of-domain`; absent for a negative weight. */
  expression?: Expression;
  count: number;
  /** The first few. */
  rows: number[];
}

/** What a row must have to be used. */
export interface Needs {
  /** A value for each of these. */
  expressions: Expression[];
  /** A weight above zero in this column. */
  weights: string | null;
  excluded: number[];
}

const EXAMPLE_ROWS = 5;

export function columnsNeeded(table: Table, { expressions, weights }: Omit<Needs, "excluded">): number[] {
  const names = new Set([...expressions.flatMap(columnsIn), ...(weights === null ? [] : [weights])]);
  return [...names].map((name) => requireColumn(table, name));
}

export function selectRows(table: Table, needs: Needs): Selection {
  const ledger = new Ledger(table.rowCount);
  const excluded = ledger.open("excluded", null);
  for (const row of needs.excluded) ledger.charge(excluded, row);
  const losses = chargeEmptyCells(table, columnsNeeded(table, needs), ledger);

  for (const expression of needs.expressions.filter(({ kind }) => kind !== "column")) {
    const account = ledger.open("out-of-domain", requireColumn(table, columnsIn(expression)[0]), expression);
    chargeValues(table, expression, ledger, (value) => (Number.isFinite(value) ? 0 : account));
  }
  if (needs.weights !== null) {
    const column = requireColumn(table, needs.weights);
    const [zero, negative] = [ledger.open("zero-weight", column), ledger.open("out-of-domain", column)];
    const accountOf = (weight: number): number => (weight > 0 ? 0 : weight === 0 ? zero : negative);
    chargeValues(table, { kind: "column", name: needs.weights }, ledger, accountOf);
  }
  return { rows: ledger.remainingRows(), losses, leftOut: ledger.accounts, causes: ledger.causes };
}

/** Charges each unused row to one account. Accounts are numbered from 1, as in `Selection.causes`. */
class Ledger {
  readonly accounts: LeftOut[] = [];
  causes: Int32Array | null = null;
  private charged = 0;

  constructor(private readonly rowCount: number) {}

  open(cause: LeftOutCause, column: number | null, expression?: Expression): number {
    return this.accounts.push({ cause, column, expression, count: 0, rows: [] });
  }

  /** Returns the account that the row was charged to before, or 0. */
  charge(account: number, row: number): number {
    this.causes ??= new Int32Array(this.rowCount);
    if (this.causes[row] !== 0) return this.causes[row];
    this.causes[row] = account;
    this.charged++;
    const entry = this.accounts[account - 1];
    if (entry.count++ < EXAMPLE_ROWS) entry.rows.push(row);
    return 0;
  }

  remainingRows(): Int32Array {
    const { causes } = this;
    if (!causes) return allRows(this.rowCount);
    const rows = new Int32Array(shareableBuffer((this.rowCount - this.charged) * 4));
    for (let row = 0, count = 0; row < causes.length; row++) if (causes[row] === 0) rows[count++] = row;
    return rows;
  }
}

function chargeEmptyCells(table: Table, columns: number[], ledger: Ledger): ColumnLoss[] {
  const ragged = ledger.open("ragged", null);
  const losses = new Map<number | null, ColumnLoss>();
  const lostTwice = new Uint8Array(table.rowCount);
  for (const column of columns) {
    const { missingCount, unreadableCount } = table.columns[column];
    // A ragged row is marked in every column, so one column finds them all.
    if (missingCount + unreadableCount === 0 && (table.raggedCount === 0 || column !== columns[0])) continue;
    const loss = { column, missing: 0, unreadable: 0, recoverable: 0 };
    losses.set(column, loss);
    const [missing, unreadable] = [ledger.open("missing", column), ledger.open("not-a-number", column)];
    visitGaps(table, column, (row, value) => {
      if (value === RAGGED) return void ledger.charge(ragged, row);
      loss[value === UNREADABLE ? "unreadable" : "missing"]++;
      const earlier = ledger.charge(value === UNREADABLE ? unreadable : missing, row);
      if (earlier === 0) return void loss.recoverable++;
      const other = losses.get(ledger.accounts[earlier - 1].column);
      if (other && !lostTwice[row]) other.recoverable--;
      lostTwice[row] = 1;
    });
  }
  return [...losses.values()].filter(({ missing, unreadable }) => missing + unreadable > 0);
}

function chargeValues(
  table: Table,
  expression: Expression,
  ledger: Ledger,
  accountOf: (value: number) => number,
): void {
  inStretches(ledger.remainingRows(), (rows) => {
    const values = new Cells(table, rows).evaluate(expression);
    for (let i = 0; i < rows.length; i++) {
      const account = accountOf(values[i]);
      if (account !== 0) ledger.charge(account, rows[i]);
    }
  });
}
