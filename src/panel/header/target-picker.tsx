import type { JSX } from "preact";
import type { ColumnChoice } from "../../core/report/report";
import { editFormula } from "../host";
import { SelectField, type Options } from "../widgets/fields";
import { canBeTarget, columnOptions, MOST_OPTIONS } from "./column-options";

interface Props {
  columns: ColumnChoice[];
  guessed: boolean;
  onSearch: () => void;
}

export function TargetPicker({ columns, guessed, onSearch }: Props): JSX.Element {
  const candidates = columns.filter(canBeTarget);
  const target = columns.find(({ role }) => role === "target")?.name ?? "";
  const prompt: Options<string> = target === "" ? [["", "Choose…"]] : [];
  return (
    <div class="target">
      <SelectField
        label="Target"
        value={target}
        options={[...prompt, ...columnOptions(candidates)]}
        onChange={(column) => column !== "" && editFormula({ kind: "target", column })}
      />
      {guessed && (
        <span class="badge" title="No target was chosen, so Theta took the last column that looks like one.">
          a guess
        </span>
      )}
      {candidates.length > MOST_OPTIONS && (
        <button class="link" onClick={onSearch}>
          Search
        </button>
      )}
    </div>
  );
}
