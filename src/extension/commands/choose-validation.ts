import type { Analysis } from "../analysis";
import { pickTable } from "./pick-table";

export async function chooseValidation(analysis: Analysis): Promise<void> {
  const table = await pickTable(analysis.uri, "Choose the Table to Validate On");
  if (table) analysis.change({ validation: table.toString() });
}
