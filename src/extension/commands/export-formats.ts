import type { ExportFormat } from "../../core/report/queries";

/** Each format's name is also its language in the editor. */
export const EXPORT_FORMATS: { format: ExportFormat; label: string; description: string }[] = [
  { format: "typescript", label: "TypeScript", description: "a predict function with no dependencies" },
  { format: "python", label: "Python", description: "a predict function with no dependencies" },
  { format: "sql", label: "SQL", description: "the prediction as a query" },
  { format: "markdown", label: "Markdown", description: "the coefficient table" },
  { format: "html", label: "HTML", description: "the report with its charts, in one file" },
];
