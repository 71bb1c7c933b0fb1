import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatNumber, formatRSquared } from "../../core/format";
import { hasModel } from "../../core/report/outcome";
import type { Report } from "../../core/report/report";
import { usePanel } from "../context";
import { Figures, type Figure } from "../widgets/layout";
import { Message } from "../widgets/message";
import { describeUnusedRows, equationParts } from "./sentences";

/** The answer, which stays in view above every tab. */
export function Summary({ report }: { report: Report }): JSX.Element {
  const { coefficients, rows } = report;
  const scaledTarget = usePanel().result?.settings.scaleTarget ?? false;
  const parts = useMemo(() => equationParts(coefficients), [coefficients]);
  const unused = describeUnusedRows(rows);
  const figures: Figure[] = [
    [scaledTarget ? "J(θ), target scaled" : "J(θ)", formatNumber(report.cost)],
    ["R²", formatRSquared(report.rSquared)],
  ];
  if (report.lambda > 0) figures.push(["Ridge λ", formatNumber(report.lambda, 3)]);

  return (
    <section class="summary" aria-label="Result">
      <p class="verdict" role="status">
        <Message text={report.verdict} />
      </p>
      {hasModel(report) && (
        <div class="bar spread">
          <p class="equation">
            {report.target.name} ={/* A line breaks between terms, never inside a number. */}
            {parts.map((term) => (
              <>
                {" "}
                <span>{term}</span>
              </>
            ))}
          </p>
          <Figures figures={figures} />
        </div>
      )}
      {unused !== null && (
        <p class="hint unused-rows">
          <Message text={unused} />
        </p>
      )}
    </section>
  );
}
