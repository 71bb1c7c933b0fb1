import { allRows, shareableBuffer, sum } from "../arrays";
import type { LeftOutCause } from "../report/report";
import { requireColumn } from "../table/names";
import { rowsHolding } from "../table/rows";
import { MISSING, RAGGED, UNREADABLE, type Table } from "../table/table";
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
  ledger.charge(excluded, needs.excluded);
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
  /** For each row, whether more than one thing rules it out. */
  private isChargedAgain: Uint8Array | null = null;
  /** For each account, how many of its rows are. */
  private readonly sharedCounts: number[] = [];

  constructor(private readonly rowCount: number) {}

  open(cause: LeftOutCause, column: number | null, expression?: Expression): number {
    return this.accounts.push({ cause, column, expression, count: 0, rows: [] });
  }

  /** A row that has been charged before stays with its first account. */
  charge(account: number, rows: number[]): void {
    if (rows.length === 0) return;
    const causes = (this.causes ??= new Int32Array(this.rowCount));
    const entry = this.accounts[account - 1];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (causes[row] !== 0) this.chargeAgain(row, causes[row]);
      else {
        causes[row] = account;
        if (entry.count++ < EXAMPLE_ROWS) entry.rows.push(row);
      }
    }
  }

  /** How many of an account's rows have been charged for nothing else so far. */
  soleCharges(account: number): number {
    return this.accounts[account - 1].count - (this.sharedCounts[account] ?? 0);
  }

  private chargeAgain(row: number, first: number): void {
    this.isChargedAgain ??= new Uint8Array(this.rowCount);
    if (this.isChargedAgain[row]) return;
    this.isChargedAgain[row] = 1;
    this.sharedCounts[first] = (this.sharedCounts[first] ?? 0) + 1;
  }

  remainingRows(): Int32Array {
    const { causes } = this;
    if (!causes) return allRows(this.rowCount);
    const rows = new Int32Array(shareableBuffer((this.rowCount - sum(this.accounts.map(({ count }) => count))) * 4));
    for (let row = 0, count = 0; row < causes.length; row++) if (causes[row] === 0) rows[count++] = row;
    return rows;
  }
}

function chargeEmptyCells(table: Table, columns: number[], ledger: Ledger): ColumnLoss[] {
  const ragged = ledger.open("ragged", null);
  // A ragged row is marked in every column, so any one finds them all.
  if (table.raggedCount > 0 && columns.length > 0)
    ledger.charge(ragged, rowsHolding(table, columns[0], RAGGED, Infinity));
  const costly = columns.filter(
    (column) => table.columns[column].missingCount + table.columns[column].unreadableCount > 0,
  );
  const charges = costly.map((column) => {
    const [missing, unreadable] = [MISSING, UNREADABLE].map((value) => rowsHolding(table, column, value, Infinity));
    const accounts = [ledger.open("missing", column), ledger.open("not-a-number", column)];
    ledger.charge(accounts[0], missing);
    ledger.charge(accounts[1], unreadable);
    return { column, missing: missing.length, unreadable: unreadable.length, accounts };
  });
  return charges.map(({ accounts, ...loss }) => ({
    ...loss,
    recoverable: sum(accounts.map((account) => ledger.soleCharges(account))),
  }));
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
      if (account !== 0) ledger.charge(account, [rows[i]]);
    }
  });
}
