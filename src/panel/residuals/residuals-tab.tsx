import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatNumber } from "../../core/format";
import type { FitPlot, Histogram, ResidualsView, RowPoint } from "../../core/report/views";
import { Chart } from "../charts/chart";
import { RowChart } from "../charts/row-chart";
import { featurePlace, fitPlot } from "../charts/row-plots";
import { useKept, usePanel } from "../context";
import { useView } from "../use-view";
import { optionsOf, SelectField } from "../widgets/fields";
import { Notice } from "../widgets/message";
import { ViewFrame } from "../widgets/view-frame";
import { describeSample } from "../wording";
import { aroundZeroPlot, histogramPlot, interpolate, leveragePlot, quantilePlot } from "./residual-plots";

export function ResidualsTab(): JSX.Element {
  const [feature, setFeature] = useKept<string | undefined>("residual feature", undefined);
  const asked = useView("residuals", { feature });
  return (
    <ViewFrame asked={asked}>
      {(view) => (
        <>
          <div class="bar spread">
            <CursorLine />
            {view.feature !== null && view.features.length > 1 && (
              <SelectField
                label="Feature"
                value={view.feature}
                options={optionsOf(view.features)}
                onChange={setFeature}
              />
            )}
          </div>
          <Charts view={view} revision={asked.revision} />
          {view.caveat !== null && <Notice severity="info" text={view.caveat} />}
        </>
      )}
    </ViewFrame>
  );
}

function CursorLine(): JSX.Element {
  const { cursor } = usePanel();
  return (
    <p class="hint cursor-row">
      {cursor
        ? `The cursor's row is ringed: predicted ${formatNumber(cursor.predicted)}, residual ${formatNumber(cursor.residual)}.`
        : "Click a point to go to its row. The row under the editor's cursor is ringed."}
    </p>
  );
}

function Charts({ view, revision }: { view: ResidualsView; revision: number }): JSX.Element {
  const { againstFitted, againstFeature, partial, quantiles, leverage } = view;
  return (
    <div class="charts">
      <RowChart
        title="Residuals against fitted values"
        hint="An even band is good. A bend or a funnel is not."
        data={againstFitted}
        toPlot={aroundZeroPlot}
        revision={revision}
        place={({ predicted, residual }) => [predicted, residual]}
      />
      {againstFeature && (
        <RowChart
          title="Residuals against a feature"
          hint="A bend suggests a power or a log of this feature."
          data={againstFeature}
          toPlot={aroundZeroPlot}
          revision={revision}
          place={(point) => [featurePlace(point, againstFeature), point.residual]}
        />
      )}
      {quantiles.x.length > 0 && (
        <RowChart
          title="Normal Q-Q plot"
          hint="Normal errors follow the diagonal."
          data={quantiles}
          toPlot={quantilePlot}
          revision={revision}
          place={({ standardized }) => [interpolate(quantiles.y, quantiles.x, standardized), standardized]}
        />
      )}
      <HistogramChart histogram={view.histogram} total={againstFitted.total} />
      {leverage && (
        <RowChart
          title="Leverage and influence"
          hint="Rows far to the right and far from 0 pull the fit most."
          data={leverage}
          toPlot={leveragePlot}
          revision={revision}
          place={(point) => [point.leverage, point.standardized]}
        />
      )}
      {partial && (
        <RowChart
          title="Partial effect"
          hint="What this feature adds, with the others held still."
          data={partial}
          toPlot={fitPlot}
          revision={revision}
          place={(point) => partialPlace(point, partial)}
        />
      )}
    </div>
  );
}

function HistogramChart({ histogram, total }: { histogram: Histogram; total: number }): JSX.Element {
  const plot = useMemo(() => histogramPlot(histogram), [histogram]);
  const counted = histogram.counts.reduce((sum, count) => sum + count, 0);
  return (
    <Chart
      title="Histogram of residuals"
      hint="Look for one bell, centred on 0."
      note={describeSample(counted, total)}
      plot={plot}
    />
  );
}

function partialPlace(point: RowPoint, partial: FitPlot): [number | null, number | null] {
  const x = featurePlace(point, partial);
  const share = partial.curve && interpolate(partial.curve.x, partial.curve.y, x);
  return [x, share === null ? null : share + point.residual];
}
