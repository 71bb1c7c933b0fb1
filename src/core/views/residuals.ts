import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import { finiteOrNull, sum } from "../arrays";
import type { Influence } from "../assess/influence";
import { SAMPLE_ROWS } from "../assess/sample";
import { Cells } from "../design/cells";
import { inputsOf } from "../model/predictor";
import type { Assessment } from "../pipeline/assessment";
import { sampleOf } from "../random";
import type { Axis, FitPlot, ResidualsView, RowPoint, Scatter } from "../report/views";
import { requireColumn } from "../table/names";
import { axisOf, barePredictor, curveOver, plottedRows } from "./fit-plot";
import { histogramOf } from "./histogram";
import { curvePoints } from "./what-if";

const label = (text: string): Axis => ({ label: text, isDate: false });

export function residualsView(assessment: Assessment, asked: string | undefined): ResidualsView {
  const { model, fit, errorScale } = assessment;
  const points = assessment
    .influence(plottedRows(assessment))
    .map((point) => (fit.reached?.perfect ? { ...point, residual: 0 } : point));
  const total = model.rows.length;
  const scatter = (of: Influence[], xAxis: Axis, x: number[], yAxis: Axis, y: number[]): Scatter => ({
    xAxis,
    yAxis,
    x,
    y,
    rows: of.map(({ row }) => row),
    total,
  });
  const residuals = points.map(({ residual }) => residual);
  const target = axisOf(model, model.formula.target);
  const features = numericFeatures(assessment);
  const feature = features.find((name) => name === asked) ?? features.at(0) ?? null;
  const againstFeature =
    feature === null
      ? null
      : scatter(
          points,
          axisOf(model, { kind: "column", name: feature }),
          valuesAt(assessment, points, feature),
          label("Residual"),
          residuals,
        );

  const standardized = points.filter((point) => Number.isFinite(point.standardized));
  const sampled = new Set(sampleOf(model.rows, SAMPLE_ROWS));
  const ranked = rankForQuantiles(standardized, sampled, new Set(assessment.residuals.extremes.standardized), total);
  const hasLeverage = fit.reached && standardized.length > 0;
  const yAxis = label("Standardised residual");
  return {
    features,
    feature,
    againstFitted: scatter(
      points,
      { ...target, label: `Predicted ${target.label}` },
      points.map(({ predicted }) => predicted),
      label("Residual"),
      residuals,
    ),
    againstFeature,
    partial: againstFeature && feature !== null ? partialEffect(assessment, againstFeature, feature) : null,
    quantiles: scatter(
      ranked.map(({ point }) => point),
      label("Normal quantile"),
      ranked.map(({ share }) => normalQuantile(share, 0, 1)),
      yAxis,
      ranked.map(({ point }) => point.standardized),
    ),
    histogram: histogramOf(points.filter(({ row }) => sampled.has(row)).map(({ residual }) => residual)),
    leverage: hasLeverage
      ? {
          ...scatter(
            standardized,
            label("Leverage"),
            standardized.map(({ leverage }) => leverage),
            yAxis,
            standardized.map((point) => point.standardized),
          ),
          cook: standardized.map(({ cook }) => cook),
          parameters: errorScale.parameters,
        }
      : null,
    caveat: hasLeverage
      ? null
      : `There is no leverage plot, as ${fit.reached ? "the fit leaves no residuals" : assessment.withoutErrors}.`,
  };
}

const MOST_FEATURE_VALUES = 1_000;

export function rowPoint(assessment: Assessment, row: number): RowPoint {
  const [point] = assessment.influence(Int32Array.of(row));
  const { reached } = assessment.fit;
  return {
    actual: point.actual,
    predicted: point.predicted,
    residual: reached?.perfect ? 0 : point.residual,
    standardized: finiteOrNull(point.standardized),
    leverage: reached && point.leverage,
    cook: reached && finiteOrNull(point.cook),
    features: numericFeatures(assessment)
      .slice(0, MOST_FEATURE_VALUES)
      .map((name) => ({ label: name, value: valuesAt(assessment, [point], name)[0] })),
  };
}

function numericFeatures({ model }: Assessment): string[] {
  return inputsOf(model).flatMap(({ name, range }) => (range ? name : []));
}

function valuesAt({ model: { table } }: Assessment, points: Influence[], name: string): number[] {
  return [
    ...new Cells(
      table,
      Int32Array.from(points, ({ row }) => row),
    ).column(requireColumn(table, name)),
  ];
}

/** The component-plus-residual plot, with the other inputs at typical values. */
function partialEffect({ model, fit }: Assessment, residuals: Scatter, feature: string): FitPlot {
  const curve = curveOver(model, barePredictor(model, fit.solution.weights), feature, curvePoints(residuals.x));
  const effects = residuals.x.map((x) => interpolate(curve, x));
  const mean = sum(effects) / effects.length;
  return {
    ...residuals,
    yAxis: label(`Effect on ${axisOf(model, model.formula.target).label}`),
    y: residuals.y.map((residual, i) => residual + effects[i] - mean),
    curve: { ...curve, y: curve.y.map((value) => value - mean) },
  };
}

function interpolate({ x, y }: { x: number[]; y: number[] }, at: number): number {
  const right = x.findIndex((value) => value >= at);
  if (right <= 0) return y.at(right) ?? 0;
  return y[right - 1] + ((y[right] - y[right - 1]) * (at - x[right - 1])) / (x[right] - x[right - 1]);
}

/**
 * Each point with the share of all rows that lie below it. The sample stands for the bulk; the `top` rows are the most
 * extreme of all, so their ranks are known exactly.
 */
function rankForQuantiles(
  points: Influence[],
  sampled: Set<number>,
  top: Set<number>,
  total: number,
): { point: Influence; share: number }[] {
  const sorted = points.toSorted((a, b) => a.standardized - b.standardized);
  const isTop = ({ row }: Influence): boolean => total > sampled.size && top.has(row);
  const bulk = sorted.filter((point) => sampled.has(point.row) && !isTop(point));
  const low = sorted.filter((point) => isTop(point) && point.standardized < 0);
  const high = sorted.filter((point) => isTop(point) && point.standardized >= 0);
  const [below, between] = [low.length / total, 1 - (low.length + high.length) / total];
  return [
    ...low.map((point, i) => ({ point, share: (i + 0.5) / total })),
    ...bulk.map((point, i) => ({ point, share: below + (between * (i + 0.5)) / bulk.length })),
    ...high.map((point, i) => ({ point, share: 1 - (high.length - i - 0.5) / total })),
  ];
}
