import { Chart, Filler, LinearScale, LineController, LineElement, LogarithmicScale, PointElement } from "chart.js";
import { fade, FONT_SIZE, isCrowd, toDataset, toScale, type Dataset } from "./chart-options";
import type { Plot, Point } from "./plot";
import { readTheme, watchTheme } from "./theme";

Chart.register(LineController, LineElement, PointElement, LinearScale, LogarithmicScale, Filler);

const CROWD_RADIUS = 1.8;

/** Keeps one canvas showing a plot, in the current theme. */
export class Painter {
  private readonly chart: Chart<"line", Dataset["data"]>;
  private readonly stopWatching = watchTheme(() => this.restyle());
  private theme = readTheme();
  private plot: Plot | null = null;
  private marks: Point[] = [];

  constructor(canvas: HTMLCanvasElement) {
    this.chart = new Chart(canvas, {
      type: "line",
      data: { datasets: [] },
      options: { animation: false, maintainAspectRatio: false, events: [], layout: { padding: { top: 6, right: 8 } } },
      plugins: [
        { id: "crowds", afterDatasetDraw: (chart, { index }) => this.drawCrowd(chart.ctx, index) },
        { id: "annotations", afterDatasetsDraw: (chart) => this.annotate(chart.ctx) },
      ],
    });
  }

  /** `marks` are ringed. Moving them alone only redraws, which is far cheaper than laying the plot out. */
  show(plot: Plot, marks: Point[]): void {
    const samePlot = plot === this.plot;
    const sameMarks = marks.join() === this.marks.join();
    this.plot = plot;
    this.marks = marks;
    if (!samePlot) this.update();
    else if (!sameMarks) this.chart.draw();
  }

  toPixel([x, y]: Point): Point {
    return [this.chart.scales.x.getPixelForValue(x), this.chart.scales.y.getPixelForValue(y)];
  }

  /** Null outside the axes. */
  fromPixel([x, y]: Point): Point | null {
    if (!this.chart.isPointInArea({ x, y })) return null;
    return [this.chart.scales.x.getValueForPixel(x) ?? 0, this.chart.scales.y.getValueForPixel(y) ?? 0];
  }

  destroy(): void {
    this.stopWatching();
    this.chart.destroy();
  }

  private restyle(): void {
    this.theme = readTheme();
    this.update();
  }

  private update(): void {
    const { chart, plot, theme } = this;
    if (!plot) return;
    // Chart.js keeps its elements only for dataset objects that it has seen before.
    const previous = chart.data.datasets;
    chart.data.datasets = plot.series.map((series, index) =>
      Object.assign(previous[index] ?? {}, toDataset(series, index, theme)),
    );
    chart.options.scales = { x: toScale(plot, "x", theme), y: toScale(plot, "y", theme) };
    chart.update();
  }

  private drawCrowd(context: CanvasRenderingContext2D, index: number): void {
    const series = this.plot?.series[index];
    if (!series || !isCrowd(series)) return;
    context.save();
    context.fillStyle = fade(this.theme.colors[series.color], 0.55);
    series.x.forEach((x, i) => {
      const pixel = this.toPixel([x, series.y[i]]);
      if (!this.chart.isPointInArea({ x: pixel[0], y: pixel[1] })) return;
      context.beginPath();
      context.arc(...pixel, CROWD_RADIUS, 0, 2 * Math.PI);
      context.fill();
    });
    context.restore();
  }

  private annotate(context: CanvasRenderingContext2D): void {
    if (!this.plot) return;
    const { ink, background, font } = this.theme;
    context.save();
    context.font = `${FONT_SIZE}px ${font}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = ink;
    context.strokeStyle = background;
    context.lineJoin = "round";
    context.lineWidth = 4;
    for (const { at, text } of this.plot.labels ?? []) {
      const [x, y] = this.toPixel(at);
      const half = context.measureText(text).width / 2;
      const inside = Math.max(half, Math.min(this.chart.width - half, x));
      context.strokeText(text, inside, y);
      context.fillText(text, inside, y);
    }
    for (const mark of this.marks) this.ring(context, this.toPixel(mark));
    context.restore();
  }

  private ring(context: CanvasRenderingContext2D, pixel: Point): void {
    if (!this.fromPixel(pixel)) return;
    context.beginPath();
    context.arc(...pixel, 6, 0, 2 * Math.PI);
    // A halo first, so that the ring stands out on a crowd of points.
    context.strokeStyle = this.theme.background;
    context.lineWidth = 5;
    context.stroke();
    context.strokeStyle = this.theme.ink;
    context.lineWidth = 2;
    context.stroke();
  }
}
