// The table scanner. The host lays out memory from `freeMemory` on, and passes addresses in.
export { lineCount, ranOut, setText, splitRecords, tooLong, findUndecodable, nextLine } from "./scan-cells";
export { parseClock, parseDate } from "./scan-dates";
export { setMemo } from "./scan-memo";
export { dropRow, faults, markCount, openColumn, rowCount, rowLine, rowStart, scanRows, setRows } from "./scan-rows";
export { countLevels, listGaps, renumber, summarize } from "./scan-columns";

export function freeMemory(): usize {
  return __heap_base;
}
