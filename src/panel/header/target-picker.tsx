import type { JSX } from "preact";
import { canBeTarget } from "../../core/report/outcome";
import type { ColumnChoice } from "../../core/report/report";
import { editFormula } from "../host";
import { optionsOf, SelectField, type Options } from "../widgets/fields";

export function TargetPicker({ columns, guessed }: { columns: ColumnChoice[]; guessed: boolean }): JSX.Element {
  const candidates = columns.filter(canBeTarget).map(({ name }) => name);
  const target = columns.find(({ role }) => role === "target")?.name ?? "";
  const prompt: Options<string> = target === "" ? [["", "Choose…"]] : [];
  return (
    <div class="target">
      <SelectField
        label="Target"
        value={target}
        options={[...prompt, ...optionsOf(candidates)]}
        onChange={(column) => column !== "" && editFormula({ kind: "target", column })}
      />
      {guessed && (
        <span class="badge" title="No target was chosen, so Theta took the last column that looks like one.">
          a guess
        </span>
      )}
    </div>
  );
}
