import type { Runner } from "../runner";
import type { Settings } from "../settings";
import { locate } from "../table/locate";
import type { Table } from "../table/table";
import type { Finding, FindingCode, Fix, Severity } from "./finding";
import { MOST_PLACES, type Problem, type Rule } from "./rule";

export type Severities = Partial<Record<FindingCode, Severity | "off">>;

const ORDER: Severity[] = ["error", "warning", "info"];

/** Runs rules on one table, and turns what they find into findings with places in its text. */
export class Linter {
  /** Silenced ones too: silencing a cause does not make its effects worth reporting. */
  readonly found = new Set<FindingCode>();
  private readonly results: Finding[] = [];

  constructor(
    private readonly runner: Runner,
    private readonly table: Table,
    private readonly settings: Settings,
    private readonly severities: Severities = {},
  ) {}

  run<Context>(rules: Rule<Context>[], context: Context): void {
    for (const rule of rules) for (const problem of rule.check(context)) this.add(rule.code, problem);
  }

  add(code: FindingCode, { message, places, fixes, ...problem }: Problem): void {
    this.found.add(code);
    const silenced = this.settings.silence ?? [];
    // An error says why there is no result, so it cannot be turned down.
    const isError = problem.severity === "error";
    const severity = isError ? "error" : silenced.includes(code) ? "off" : (this.severities[code] ?? problem.severity);
    if (severity === "off") return;
    const silence: Fix = {
      title: `Silence ${code} for this file`,
      safe: false,
      change: { silence: [...silenced, code] },
    };
    const [location, ...alsoAt] = places.slice(0, MOST_PLACES).map((place) => locate(this.runner, this.table, place));
    this.results.push({ code, severity, message, ...location, alsoAt, fixes: isError ? fixes : [...fixes, silence] });
  }

  /** The gravest first. */
  get findings(): Finding[] {
    return this.results.toSorted((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
  }
}
