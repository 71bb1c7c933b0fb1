import { DATE_ORDERS, type DateOrder } from "../../kernels/scan";
import { readClock, readDate } from "./date-text";
import { splitNumber, type WrittenNumber } from "./number-text";
import { isMissingValue } from "./spellings";

/** A trimmed cell that stands for `weight` of its column's cells. */
export interface Witness {
  text: string;
  weight: number;
}

/** How much of a column each reading explains. Every figure is a sum of weights. */
export interface Survey {
  /** Cells that are not missing. */
  present: number;
  numbers: number;
  /** Numbers that allow only one decimal mark. */
  marks: Record<"." | ",", number>;
  /** Numbers such as 1,234 that allow both, by the mark that they hold. */
  twoWay: Record<"." | ",", number>;
  twoWayExample: string;
  /** Whether any number may have this mark between thousands. */
  groups: Record<"." | ",", boolean>;
  /** Whether there is a whole number of three digits, as there would be beside thousands. */
  hasHundreds: boolean;
  units: Map<string, { weight: number; first: boolean }>;
  dates: Record<DateOrder, number>;
  /** A date whose value depends on the order. */
  twoWayDate: string;
  clocks: number;
}

/** Tries every reading on a sample of a column. Eight digits are tried as a date only where one is `expected`. */
export function surveyColumn(witnesses: Witness[], missing: string[], expectsDates: boolean): Survey {
  const survey: Survey = {
    present: 0,
    numbers: 0,
    marks: { ".": 0, ",": 0 },
    twoWay: { ".": 0, ",": 0 },
    twoWayExample: "",
    groups: { ".": false, ",": false },
    hasHundreds: false,
    units: new Map(),
    dates: { dmy: 0, mdy: 0, ymd: 0 },
    twoWayDate: "",
    clocks: 0,
  };
  for (const witness of witnesses) {
    const number = splitNumber(witness.text);
    if (missing.includes(witness.text) || (!number && isMissingValue(witness.text))) continue;
    survey.present += witness.weight;
    if (number) countNumber(survey, number, witness);
    if (!number || number.unit !== "" || expectsDates) countDate(survey, witness);
  }
  return survey;
}

function countNumber(survey: Survey, number: WrittenNumber, { text, weight }: Witness): void {
  const { withPoint, withComma, digits, unit } = number;
  survey.numbers += weight;
  if (Number.isNaN(withComma)) survey.marks["."] += weight;
  else if (Number.isNaN(withPoint)) survey.marks[","] += weight;
  else if (withPoint !== withComma) {
    survey.twoWay[digits.includes(".") ? "." : ","] += weight;
    survey.twoWayExample ||= text;
  } else if (digits.length === 3) survey.hasHundreds = true;

  if (!Number.isNaN(withPoint) && digits.includes(",")) survey.groups[","] = true;
  if (!Number.isNaN(withComma) && digits.includes(".")) survey.groups["."] = true;
  if (unit !== "")
    survey.units.set(unit, { weight: weight + (survey.units.get(unit)?.weight ?? 0), first: number.unitFirst });
}

function countDate(survey: Survey, { text, weight }: Witness): void {
  const days = DATE_ORDERS.map((order) => readDate(text, order));
  DATE_ORDERS.forEach((order, index) => {
    if (!Number.isNaN(days[index])) survey.dates[order] += weight;
  });
  if (new Set(days.filter(Number.isFinite)).size > 1) survey.twoWayDate ||= text;
  if (!Number.isNaN(readClock(text))) survey.clocks += weight;
}
