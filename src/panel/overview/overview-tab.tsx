import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { hasModel } from "../../core/report/outcome";
import type { Report } from "../../core/report/report";
import type { FitPlot, OverviewView, Trace } from "../../core/report/views";
import { Chart } from "../charts/chart";
import { costPlot } from "../charts/cost-plot";
import { RowChart } from "../charts/row-chart";
import { featurePlace, fitPlot } from "../charts/row-plots";
import { useRevision } from "../context";
import { Message } from "../widgets/message";
import { describeEnding, SOLVER_NAMES } from "../wording";
import { Coefficients } from "./coefficients";
import { Findings } from "./findings";

/** Under a longer table, a warning that the figures mislead would be off the screen. */
const MOST_TERMS_ABOVE_WARNINGS = 8;

export function OverviewTab({ report, view }: { report: Report; view: OverviewView | null }): JSX.Element {
  const warnsFirst =
    report.coefficients.length > MOST_TERMS_ABOVE_WARNINGS &&
    report.findings.some(({ severity }) => severity !== "info");
  const findings = <Findings key="findings" findings={report.findings} />;
  return (
    <>
      {warnsFirst && findings}
      {hasModel(report) && <Coefficients report={report} />}
      {view && (
        <div class="charts">
          {view.fit && <FitChart fit={view.fit} />}
          <ConvergenceChart trace={view.trace} report={report} />
        </div>
      )}
      {!warnsFirst && findings}
      <p class="hint">
        Solver: <Message text={report.solverReason ?? `${SOLVER_NAMES[report.solver]}.`} />
        {report.solver === "normal" && " The convergence plot shows batch descent on its way to the same answer."}
      </p>
    </>
  );
}

function FitChart({ fit }: { fit: FitPlot }): JSX.Element {
  return (
    <RowChart
      title="Fit plot"
      hint={
        fit.curve ? "In a good fit the points lie near the curve." : "Points on the diagonal are predicted exactly."
      }
      data={fit}
      toPlot={fitPlot}
      revision={useRevision()}
      place={(point) => [
        fit.curve ? featurePlace(point, fit) : point.actual,
        fit.curve ? point.actual : point.predicted,
      ]}
    />
  );
}

function ConvergenceChart({ trace, report }: { trace: Trace; report: Report }): JSX.Element {
  const plot = useMemo(() => costPlot(trace, false), [trace]);
  return (
    <Chart
      title="Convergence plot"
      hint={`J should fall to the optimum. Descent ${describeEnding(report.descent)}.`}
      plot={plot}
    />
  );
}
