/** A change to the formula that needs no typing. Columns go by their names in the table. */
export type FormulaEdit =
  | { kind: "target"; column: string }
  | { kind: "features"; columns: string[] }
  | { kind: "add" | "remove"; column: string }
  | { kind: "degree"; column: string; degree: number }
  | { kind: "log" | "category"; column: string; on: boolean }
  | { kind: "intercept"; on: boolean };
