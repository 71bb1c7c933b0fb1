// Decides how each column is written, from a survey of its cells and never from the machine's locale.
import { DATE_ORDERS, type DateOrder } from "../../kernels/scan";
import type { CellFormat, NumberFormat } from "../../kernels/scan-rows";
import type { TypeOverride } from "../settings";
import { isCurrency, sameUnit } from "./number-text";
import { isUnit } from "./spellings";
import type { Survey } from "./survey";
import type { Ambiguity } from "./table";

export interface Reading {
  format: CellFormat;
  readAs: TypeOverride;
  ambiguity: Ambiguity | null;
  /** Whether the user chose the type. */
  forced: boolean;
}

type Mark = "." | ",";
type Choice = Omit<Reading, "forced">;

/** What the file as a whole says, for a column that does not say it itself. */
interface Habits {
  delimiter: string;
  /** The user's setting. */
  decimal: Mark | undefined;
  mark: Mark | undefined;
  order: DateOrder | undefined;
}

/** Less than this share of a column is a slip of the hand, and cannot overturn the usual reading of the rest. */
const SLIP_SHARE = 0.05;

export function chooseReadings(
  surveys: Survey[],
  overrides: (TypeOverride | undefined)[],
  delimiter: string,
  decimal: Mark | undefined,
): Reading[] {
  const mark = unanimous(surveys.filter(isNumeric).map(decisiveMark));
  const order = unanimous(surveys.filter(isDated).map(decisiveOrder));
  const habits: Habits = { delimiter, decimal, mark, order };
  return surveys.map((survey, column) => {
    const override = overrides[column];
    return { ...choose(survey, override ?? guessType(survey), habits), forced: override !== undefined };
  });
}

function otherMark(mark: Mark): Mark {
  return mark === "." ? "," : ".";
}

function markOverride(mark: Mark): TypeOverride {
  return mark === "." ? "decimal-point" : "decimal-comma";
}

function guessType(survey: Survey): TypeOverride {
  if (isDated(survey)) return "date";
  return survey.present === 0 || isNumeric(survey) || 2 * survey.clocks > survey.present ? "number" : "category";
}

function choose(survey: Survey, type: TypeOverride, habits: Habits): Choice {
  switch (type) {
    case "number":
      if (survey.clocks > survey.numbers) return { format: { kind: "clock" }, readAs: type, ambiguity: null };
      return chooseNumber(survey, habits.decimal, habits);
    case "decimal-point":
    case "decimal-comma":
      return { ...chooseNumber(survey, type === "decimal-point" ? "." : ",", habits), readAs: type };
    case "date":
      return chooseDate(survey, habits);
    case "dmy":
    case "mdy":
    case "ymd":
      return { format: { kind: "date", order: type }, readAs: type, ambiguity: null };
    default:
      return { format: { kind: type === "text" ? "text" : "category" }, readAs: type, ambiguity: null };
  }
}

/** Half the cells are numbers, leaving aside codes such as 1A and 2B, whose letters are no units. */
function isNumeric(survey: Survey): boolean {
  const { unit } = chooseUnit(survey);
  let codes = 0;
  for (const [other, { weight }] of survey.units) {
    const mixedUnit = (isUnit(other) || isCurrency(other)) && !/^[A-Jb]$/.test(other);
    if (!sameUnit(other, unit) && !mixedUnit) codes += weight;
  }
  const numbers = survey.numbers - codes;
  return numbers > 0 && (codes > 0 ? 2 * numbers > survey.present : 2 * numbers >= survey.present);
}

function isDated({ dates, present, numbers, clocks }: Survey): boolean {
  const most = Math.max(dates.dmy, dates.mdy, dates.ymd);
  return 2 * most > present && most >= numbers && most >= clocks;
}

/** The commonest unit, if most numbers have some unit. A currency need not be in every cell. */
function chooseUnit({ units, numbers }: Survey): Pick<NumberFormat, "unit" | "unitFirst"> {
  const none = { unit: "", unitFirst: false };
  if (units.size === 0) return none;
  const ranked = [...units].sort(([, a], [, b]) => b.weight - a.weight);
  const withUnit = ranked.reduce((sum, [, { weight }]) => sum + weight, 0);
  const [unit, { first }] = ranked[0];
  return 2 * withUnit > numbers || isCurrency(unit) ? { unit, unitFirst: first } : none;
}

function chooseNumber(survey: Survey, given: Mark | undefined, habits: Habits): Choice {
  const own = given ?? decisiveMark(survey);
  const { twoWay, marks } = survey;
  const held: Mark = twoWay[","] > twoWay["."] ? "," : ".";
  const isTwoWay = twoWay[held] > 0;
  const usual: Mark = isTwoWay && held === "," && habits.delimiter === ";" ? "," : ".";
  const decimal = own ?? habits.mark ?? usual;

  // 1.234 read as it stands, and "1,234" as thousands between commas, need no comment.
  const plain =
    held === "."
      ? habits.delimiter === "," || !(habits.delimiter === ";" || survey.hasHundreds)
      : habits.delimiter === ",";
  const settled =
    habits.mark === undefined ? plain && marks[otherMark(decimal)] === 0 : decimal === held || decimal === ".";
  const doubtful = own === undefined && isTwoWay && !settled;
  const hasMarks = isTwoWay || marks["."] + marks[","] > 0;
  return {
    format: { kind: "number", decimal, grouped: survey.groups[otherMark(decimal)], ...chooseUnit(survey) },
    readAs: hasMarks ? markOverride(decimal) : "number",
    ambiguity: doubtful
      ? { other: markOverride(otherMark(decimal)), example: survey.twoWayExample, supported: habits.mark !== undefined }
      : null,
  };
}

function decisiveMark({ marks, twoWay }: Survey): Mark | undefined {
  const mark: Mark = marks[","] > marks["."] ? "," : ".";
  return marks[mark] > SLIP_SHARE * twoWay[otherMark(mark)] ? mark : undefined;
}

function chooseDate(survey: Survey, habits: Habits): Choice {
  const example = survey.twoWayDate;
  const orders = bestOrders(survey);
  if (example === "" && orders.length === DATE_ORDERS.length) {
    return { format: { kind: "date", order: habits.order ?? "dmy" }, readAs: "date", ambiguity: null };
  }
  const dayFirst = !example.includes("/") || habits.delimiter === ";" || habits.mark === ",";
  const order =
    [habits.order, dayFirst ? "dmy" : "mdy"].flatMap((liked) => orders.filter((o) => o === liked))[0] ?? orders[0];
  const other = orders.find((candidate) => candidate !== order);
  // Nobody writes the month first with points.
  const doubtful = other !== undefined && example !== "" && !/^\d+\./.test(example);
  return {
    format: { kind: "date", order },
    readAs: order,
    ambiguity: doubtful ? { other, example, supported: habits.order === order } : null,
  };
}

/** The orders that read the most cells. A two-digit year leads only between dashes, or when nothing else fits. */
function bestOrders({ dates, twoWayDate }: Survey): DateOrder[] {
  const most = Math.max(dates.dmy, dates.mdy, dates.ymd);
  const orders = DATE_ORDERS.filter((order) => dates[order] === most);
  const unlikely = orders.length > 1 && /^\d+[./]/.test(twoWayDate);
  return unlikely ? orders.filter((order) => order !== "ymd") : orders;
}

function decisiveOrder(survey: Survey): DateOrder | undefined {
  const orders = bestOrders(survey);
  return orders.length === 1 ? orders[0] : undefined;
}

function unanimous<Vote>(votes: (Vote | undefined)[]): Vote | undefined {
  const cast = new Set(votes.filter((vote) => vote !== undefined));
  return cast.size === 1 ? [...cast][0] : undefined;
}
