import type { JSX } from "preact";
import { formatNumber } from "../../core/format";
import type { ColumnChoice, Report } from "../../core/report/report";
import type { Scale, Settings, Solver } from "../../core/settings";
import { usePanel } from "../context";
import { change } from "../host";
import { Checkbox, optionsOf, SelectField, TextField, type Options } from "../widgets/fields";
import { numberList, orWord, penalties, positiveNumber, wholeNumber, type Syntax } from "../widgets/syntax";
import { shortSolverName, SOLVER_NAMES } from "../wording";

const SOLVERS: Options<Solver> = (Object.keys(SOLVER_NAMES) as Solver[]).map((each) => [each, shortSolverName(each)]);

const SCALES: Options<Scale> = [
  ["standard", "Standard"],
  ["range", "Range"],
  ["max", "Maximum"],
  ["none", "None"],
];

const SINGULAR: Options<"drop" | "pinv"> = [
  ["drop", "Drop a column"],
  ["pinv", "Pseudo-inverse"],
];

export function SolverSettings({ columns, report }: { columns: ColumnChoice[]; report: Report | null }): JSX.Element {
  const { settings } = usePanel();
  const weights = columns.filter(({ type, role }) => type === "number" && role !== "target");
  const chosen = (value: number | undefined): string => (value ? `auto (${formatNumber(value, 3)})` : "auto");

  function textField<Key extends keyof Settings>(
    label: string,
    key: Key,
    syntax: Syntax<NonNullable<Settings[Key]>>,
    placeholder: string,
  ): JSX.Element {
    return (
      <TextField
        label={label}
        value={settings[key] ?? undefined}
        syntax={syntax}
        placeholder={placeholder}
        onChange={(value) => change({ [key]: value })}
      />
    );
  }

  return (
    <div class="drawer">
      <div class="fields">
        <SelectField
          label="Solver"
          value={settings.solver ?? "auto"}
          options={SOLVERS}
          onChange={(solver) => change({ solver })}
        />
        <SelectField
          label="Scaling"
          value={settings.scale ?? "standard"}
          options={SCALES}
          onChange={(scale) => change({ scale })}
        />
        {textField("Learning rate α", "alpha", orWord(positiveNumber, "auto"), chosen(report?.descent.alpha))}
        {textField("Iterations", "iterations", wholeNumber(0), "until converged")}
        {textField("Tolerance on ‖∇J‖", "tolerance", positiveNumber, "relative")}
        {textField("Start (scaled θ)", "start", numberList, "zeros")}
        {textField("Mini-batch size", "batchSize", wholeNumber(1), "default")}
        {textField("Seed", "seed", wholeNumber(0), "fixed")}
        {textField("Ridge λ", "lambda", orWord(penalties, "auto"), report?.lambda ? chosen(report.lambda) : "0")}
        <SelectField
          label="If XᵀX is singular"
          value={settings.singular ?? "drop"}
          options={SINGULAR}
          onChange={(singular) => change({ singular })}
        />
        <SelectField
          label="Weights"
          value={settings.weights ?? ""}
          options={[["", "None"], ...optionsOf(weights.map(({ name }) => name))]}
          onChange={(column) => change({ weights: column === "" ? null : column })}
        />
      </div>
      <div class="bar spaced">
        <Checkbox
          label="Scale the target too"
          checked={settings.scaleTarget ?? false}
          onChange={(on) => change({ scaleTarget: on ? true : null })}
        />
        <Checkbox
          label="Robust errors (HC3)"
          checked={settings.errors === "robust"}
          onChange={(on) => change({ errors: on ? "robust" : null })}
        />
      </div>
    </div>
  );
}
