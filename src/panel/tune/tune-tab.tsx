import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount, formatNumber } from "../../core/format";
import type { ColumnChoice, Report } from "../../core/report/report";
import type { TuneView } from "../../core/report/views";
import { Chart } from "../charts/chart";
import { useKept } from "../context";
import { change, editFormula } from "../host";
import { useView } from "../use-view";
import { Button } from "../widgets/button";
import { optionsOf, SelectField } from "../widgets/fields";
import { Message } from "../widgets/message";
import { ViewFrame } from "../widgets/view-frame";
import { choicePlot, learningPlot, pathPlot } from "./tune-plots";
import { ValidationControls } from "./validation-controls";

export function TuneTab({ report, columns }: { report: Report; columns: ColumnChoice[] }): JSX.Element {
  const [feature, setFeature] = useKept<string | undefined>("tuned feature", undefined);
  const asked = useView("tune", { feature });
  const { degree, features = [] } = asked.view ?? {};
  return (
    <>
      <div class="bar spaced">
        <ValidationControls />
        {degree && features.length > 1 && (
          <SelectField label="Degree of" value={degree.column} options={optionsOf(features)} onChange={setFeature} />
        )}
      </div>
      <ViewFrame asked={asked}>{(view) => <Curves view={view} lambda={report.lambda} columns={columns} />}</ViewFrame>
    </>
  );
}

function Curves({ view, lambda, columns }: { view: TuneView; lambda: number; columns: ColumnChoice[] }): JSX.Element {
  const { diagnosis, degree, unseen } = view;
  const learning = useMemo(() => learningPlot(view.learning), [view]);
  const path = useMemo(() => pathPlot(view), [view]);
  const adoptLambda = (value: number): void => change({ lambda: value });

  return (
    <>
      <p>
        <span class="badge">{diagnosis.kind}</span> <Message text={diagnosis.explanation} />
      </p>
      <div class="charts">
        <ChoiceChart title="Error against λ" setting="λ" curve={view.lambda} current={lambda} adopt={adoptLambda} />
        {degree && (
          <ChoiceChart
            title="Error against degree"
            setting="degree"
            axis={`Degree of ${degree.column}`}
            curve={degree}
            current={columns.find(({ name }) => name === degree.column)?.degree}
            adopt={(value) => editFormula({ kind: "degree", column: degree.column, degree: value })}
          />
        )}
        <Chart
          title="Learning curves"
          hint="A lasting gap is high variance. Two high curves that meet are high bias."
          plot={learning}
        />
        {view.path.length > 0 && (
          <Chart
            title="Coefficient path"
            hint="The largest coefficients, shrinking as λ grows."
            plot={path}
            pick={{ does: "uses that λ", run: (target) => adoptLambda(path.values[target]) }}
          />
        )}
      </div>
      <p class="hint">
        Validation errors come from {view.method}.
        {unseen > 0 && ` It leaves out ${formatCount(unseen, "row")} with a category that training never saw.`}
      </p>
    </>
  );
}

interface ChoiceProps {
  title: string;
  setting: string;
  axis?: string;
  curve: TuneView["lambda"];
  current: number | undefined;
  adopt: (value: number) => void;
}

function ChoiceChart({ title, setting, axis = setting, curve, current, adopt }: ChoiceProps): JSX.Element {
  const plot = useMemo(() => choicePlot(curve, axis), [curve]);
  const at = curve.x.findIndex((value) => value === current);
  const best = `${setting} ${formatNumber(curve.best, 3)}`;
  const inUse = current === curve.best;
  return (
    <Chart
      title={title}
      hint="Lower validation error is better. Click a point to use it."
      note={at < 0 ? undefined : "The one in use is ringed."}
      plot={plot}
      mark={at < 0 ? undefined : [at, curve.validation[at] ?? NaN]}
      pick={{ does: `uses that ${setting}`, run: (target) => adopt(plot.values[target]) }}
    >
      <Button class={inUse ? "quiet" : "fix"} unavailable={inUse} onClick={() => adopt(curve.best)}>
        {inUse ? `Using ${best}` : `Use ${best}`}
      </Button>
    </Chart>
  );
}
