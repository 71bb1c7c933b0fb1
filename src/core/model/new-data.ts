import type { ReadSettings, Settings } from "../settings";
import type { ModelInput } from "./predictor";

/** How to read another table so that its cells mean what the training table's did. */
export function settingsForNewData(
  inputs: Omit<ModelInput, "range">[],
  { missing, types = [] }: Settings,
): ReadSettings {
  // Numbers show their own decimal mark, which need not be the training file's. Levels and a date's order may not show.
  const inherited = inputs.filter(({ type }) => type === "category" || type === "boolean" || type === "date");
  const overridden = new Set(types.map(({ column }) => column));
  const own = inherited.filter(({ name }) => !overridden.has(name));
  return { missing, types: [...types, ...own.map(({ name, readAs }) => ({ column: name, type: readAs }))] };
}
