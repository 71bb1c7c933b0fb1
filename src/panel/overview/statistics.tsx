import type { JSX } from "preact";
import { formatNumber, formatPValue, formatRSquared } from "../../core/format";
import type { Report } from "../../core/report/report";
import { useOutOfDate, useRevision } from "../context";
import { revealRow } from "../host";
import { Button } from "../widgets/button";
import { Figures, type Figure } from "../widgets/layout";

export function Statistics({ report }: { report: Report }): JSX.Element {
  const { validation, degreesOfFreedom } = report;
  const figures: Figure[] = [
    ["Adjusted R²", formatRSquared(report.adjustedRSquared)],
    ["Residual std. error", formatNumber(report.residualSd)],
    ["RMSE (σ̂)", formatNumber(report.rmse)],
    ["Mean absolute error", formatNumber(report.mae)],
    ["Largest error", <LargestError largest={report.largestError} />],
    ["Leave-one-out RMSE", formatNumber(report.leaveOneOutRmse)],
    ["Degrees of freedom", formatNumber(degreesOfFreedom, Number.isInteger(degreesOfFreedom) ? 12 : 4)],
    ["F", formatNumber(report.fStatistic)],
    ["p of F", formatPValue(report.fPValue)],
    ["Log-likelihood", formatNumber(report.logLikelihood, 6)],
    ["AIC", formatNumber(report.aic, 6)],
    ["BIC", formatNumber(report.bic, 6)],
  ];
  if (validation)
    figures.push(["Validation RMSE", <span title={`From ${validation.method}`}>{formatNumber(validation.rmse)}</span>]);
  return (
    <div class="statistics">
      <Figures figures={figures} />
    </div>
  );
}

function LargestError({ largest }: { largest: Report["largestError"] }): JSX.Element {
  const revision = useRevision();
  const outOfDate = useOutOfDate();
  if (largest === null) return <>{formatNumber(null)}</>;
  return (
    <>
      {formatNumber(largest.error)}{" "}
      <Button class="link" unavailable={outOfDate} onClick={() => revealRow(revision, largest.row)}>
        line {largest.line}
      </Button>
    </>
  );
}
