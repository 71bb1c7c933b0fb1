import { formatNumber } from "../../core/format";
import type { ErrorCurve, TuneView } from "../../core/report/views";
import { distinctLook, extent, joinTargets, type Plot, type PlotAxis, type Series } from "../charts/plot";

/** A plot whose targets each stand for one value of the setting. */
interface ChoicePlot extends Plot {
  values: number[];
}

/** Errors that span more than this factor go on a log axis, or the best ones could not be told apart. */
const WIDE_SPAN = 30;
/** An error this far below the least validation error is an exact fit, whose rounding noise must not stretch a log axis. */
const EXACT_FIT = 1e-6;

/** Training and validation error for each value of a setting. The values are evenly spaced, so λ = 0 has a place. */
export function choicePlot(curve: ErrorCurve & { best: number }, label: string): ChoicePlot {
  const plot = errorPlot(curve, evenAxis(label, curve.x), [...curve.x.keys()]);
  const at = curve.x.indexOf(curve.best);
  const name = `Best: ${formatNumber(curve.best, 3)}`;
  const best: Series = { name, shape: "star", color: "green", x: [at], y: [curve.validation[at] ?? NaN] };
  return { ...plot, series: [...plot.series, best], values: [...curve.x, ...curve.x] };
}

export function learningPlot(curve: ErrorCurve): Plot {
  return errorPlot(curve, { label: "Training rows", whole: true }, curve.x);
}

export function pathPlot({ path, lambda }: TuneView): ChoicePlot {
  const x = [...lambda.x.keys()];
  const series = path.map(({ term, values }, index): Series => ({ ...distinctLook(index), name: term, x, y: values }));
  const describe = (line: number, index: number): string =>
    `λ ${formatNumber(lambda.x[index], 3)}: ${path[line].term} ${formatNumber(path[line].values[index])}`;
  return {
    x: evenAxis("λ", lambda.x),
    y: { label: "Scaled θ" },
    series,
    targets: joinTargets(series, describe),
    values: path.flatMap(() => lambda.x),
  };
}

function errorPlot(curve: ErrorCurve, axis: PlotAxis, x: number[]): Plot {
  const training = curve.training.map((error) => error ?? NaN);
  const validation = curve.validation.map((error) => error ?? NaN);
  const [least, greatest] = extent(validation);
  const log = least > 0 && greatest > WIDE_SPAN * least;
  const drawn = (errors: number[]): number[] =>
    log ? errors.map((error) => (error > EXACT_FIT * least ? error : NaN)) : errors;
  const series: Series[] = [
    { name: "Training", shape: "trail", color: "blue", dash: "dashed", x, y: drawn(training) },
    { name: "Validation", shape: "trail", color: "red", x, y: drawn(validation) },
  ];
  const describe = (_: number, index: number): string =>
    `${axis.label} ${formatNumber(curve.x[index], 9)}: training ${formatNumber(training[index], 4)}, ` +
    `validation ${formatNumber(validation[index], 4)}`;
  return {
    x: axis,
    y: { label: log ? "RMSE, log scale" : "RMSE", log },
    series,
    targets: joinTargets(series, describe),
  };
}

function evenAxis(label: string, values: number[]): PlotAxis {
  return { label, names: values.map((value) => formatNumber(value, 3)), min: -0.4, max: values.length - 0.6 };
}
